"""The classifiers by name."""

from recommend.classify.bayes import VARIANTS, NaiveBayes
from recommend.classify.classifier import Classifier
from recommend.classify.margin import MarginClassifier

DEFAULT_METHOD = "margin"
METHODS = (DEFAULT_METHOD, *VARIANTS)


def new_classifier(method: str = DEFAULT_METHOD) -> Classifier:
    if method not in METHODS:
        raise ValueError(f"There is no classifier {method!r}. Choose from {', '.join(METHODS)}.")
    return MarginClassifier() if method == DEFAULT_METHOD else NaiveBayes(VARIANTS[method])
