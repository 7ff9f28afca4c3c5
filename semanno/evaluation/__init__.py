"""Measuring results against labelled papers."""

from semanno.evaluation.bootstrap import Estimate
from semanno.evaluation.topics import Evaluation, evaluate

__all__ = ["Estimate", "Evaluation", "evaluate"]
