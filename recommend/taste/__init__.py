"""Predicting votes and choosing the next item."""

from recommend.taste.average import ItemAverage
from recommend.taste.lineup import Lineup
from recommend.taste.model import TasteModel
from recommend.taste.naive_bayes import ForgetfulNaiveBayes, NaiveBayes
from recommend.taste.neighbours import NearestVisitor, Neighbours
from recommend.taste.predictor import Predictor
from recommend.taste.records import History, Items, Prediction, Votes
from recommend.taste.strategies import Curious, ProbablyLiked, Random, Strategy, Turn

PREDICTORS: tuple[type[Predictor], ...] = (
    TasteModel,
    ItemAverage,
    NaiveBayes,
    ForgetfulNaiveBayes,
    NearestVisitor,
    Neighbours,
)
STRATEGIES: tuple[type[Strategy], ...] = (Curious, Random, ProbablyLiked)

__all__ = [
    "PREDICTORS",
    "STRATEGIES",
    "Curious",
    "ForgetfulNaiveBayes",
    "History",
    "ItemAverage",
    "Items",
    "Lineup",
    "NaiveBayes",
    "NearestVisitor",
    "Neighbours",
    "Prediction",
    "Predictor",
    "ProbablyLiked",
    "Random",
    "Strategy",
    "TasteModel",
    "Turn",
    "Votes",
]
