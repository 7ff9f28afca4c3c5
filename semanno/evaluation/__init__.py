"""Measuring results against labelled papers."""

from semanno.evaluation.bootstrap import Estimate
from semanno.evaluation.categories import CrossValidation, cross_validate
from semanno.evaluation.fields import evaluate_fields
from semanno.evaluation.keywords import evaluate_keywords
from semanno.evaluation.topics import Evaluation, evaluate

__all__ = [
    "CrossValidation",
    "Estimate",
    "Evaluation",
    "cross_validate",
    "evaluate",
    "evaluate_fields",
    "evaluate_keywords",
]
