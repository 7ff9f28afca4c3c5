"""The files of HotCRP, EasyChair, OpenReview and CMT, and plain sheets."""
