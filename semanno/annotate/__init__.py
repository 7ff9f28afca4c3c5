"""Topics for papers: mentions → candidates → features → scores → selection."""

from semanno.annotate.results import AnnotatedPaper, Evidence, Run, SuperTopic, Topic

__all__ = ["AnnotatedPaper", "Evidence", "Run", "SuperTopic", "Topic"]
