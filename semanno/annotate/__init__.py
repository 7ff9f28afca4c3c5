"""Topics for papers: mentions and hints → candidates → features → scores → selection."""

from semanno.annotate.annotator import Annotator
from semanno.annotate.results import AnnotatedPaper, Evidence, Run, SuperTopic, Topic

__all__ = ["AnnotatedPaper", "Annotator", "Evidence", "Run", "SuperTopic", "Topic"]
