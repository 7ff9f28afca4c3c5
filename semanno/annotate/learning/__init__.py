"""Learning a vocabulary's use from documents that are already indexed with it."""

from semanno.annotate.learning.learnt import Learnt, Report
from semanno.annotate.learning.training import learn

__all__ = ["Learnt", "Report", "learn"]
