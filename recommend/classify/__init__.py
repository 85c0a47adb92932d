"""Text classifiers that learn a document at a time, and a tree of topics made of them."""

from recommend.classify.methods import DEFAULT_METHOD, METHODS, new_classifier
from recommend.classify.tree import ROOT, Placements, TopicTree

__all__ = ["DEFAULT_METHOD", "METHODS", "ROOT", "Placements", "TopicTree", "new_classifier"]
