"""Topics for papers: mentions and hints → candidates → features → scores → selection."""

from semanno.annotate.annotator import Annotator
from semanno.annotate.results import AnnotatedPaper, Evidence, Run, SuperTopic, Topic
from semanno.annotate.together import annotate_together

__all__ = ["AnnotatedPaper", "Annotator", "Evidence", "Run", "SuperTopic", "Topic", "annotate_together"]
