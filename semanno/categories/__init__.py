"""An expert's categories, learnt from a few labelled papers or from their names alone."""

from semanno.categories.classifier import Classifier
from semanno.categories.examples import Category, Examples
from semanno.categories.inputs import read_labelled
from semanno.categories.results import Choice, Prediction, Term
from semanno.categories.training import Trainer

__all__ = ["Category", "Choice", "Classifier", "Examples", "Prediction", "Term", "Trainer", "read_labelled"]
