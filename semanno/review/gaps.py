"""What a conference's files lack, so that the chair knows which checks could not run."""

from msgspec import Struct

from semanno.review.conference import Conference
from semanno.review.institutions import workplaces


class Gap(Struct, frozen=True):
    """A check that could not run, or a match that must be poor, and for whom."""

    message: str
    names: list[str]


def gaps_in(conference: Conference) -> list[Gap]:
    papers, members = conference.submissions, conference.reviewers
    unsettled = {doubt.reviewer for doubt in conference.doubts if doubt.verdict is None}
    has_scores = conference.given_scores is not None
    if has_scores and not any(paper.authors for paper in papers) and not any(each.name for each in members):
        return [Gap("Only declared conflicts are known, as the files name no people", ["all submissions"])]
    gaps = {
        "These submissions name no authors, so only declared conflicts are known": [
            paper.id for paper in papers if not paper.authors
        ],
        "These submissions have an author with no institution or work address to compare": [
            paper.id for paper in papers if not paper.domains and not all(map(workplaces, paper.authors))
        ],
        "These reviewers have no name, so their authorship shows only by address or account": [
            member.label for member in members if not member.name
        ],
        "These reviewers have no institution or work address to compare": [
            member.label for member in members if not workplaces(member, member.domains)
        ],
        "These reviewers have no publications with authors, so their past co-authors are not known": [
            member.label for member in members if not any(paper.authors for paper in member.papers)
        ],
        "These reviewers have doubtful publications, which do not count until you settle them": [
            member.label for member in members if member.id in unsettled
        ],
        "These reviewers have no publications, keywords or topics, so only bids guide what they get": [
            member.label
            for member in members
            if not (has_scores or member.papers or member.keywords or any(member.topics.values()))
        ],
    }
    return [Gap(message, names) for message, names in gaps.items() if names]
