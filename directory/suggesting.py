"""Suggests topics for one text, with the words that led to them."""

from dataclasses import dataclass

from content.search.models import StopDictionary
from directory.classifier import current_tree
from directory.topics import topic_paths
from recommend.text import words

MOST_WEIGHED = 30
MOST_SHOWN = 6


@dataclass(frozen=True)
class Suggestion:
    topic_id: int
    path: str
    confidence: float
    words: list[str]  # Those that led to it, without stop words.

    @property
    def percent(self) -> int:
        return round(100 * self.confidence)


def suggest_topics(text: str) -> list[Suggestion]:
    """The likeliest topic and the runner-up, each only if some word of the text speaks for it."""
    with current_tree() as tree:
        placed = tree.place(tree.read([text]))
        chances = {
            int(placed.leaf[0]): float(placed.confidence[0]),
            int(placed.runner_up[0]): float(placed.runner_up_confidence[0]),
        }
        reasons = tree.explain(text, filter(None, chances), MOST_WEIGHED)
    paths = topic_paths(reasons, local=True)
    return [
        Suggestion(topic_id, paths[topic_id], chances[topic_id], _telling(reasons[topic_id]))
        for topic_id in reasons
        if topic_id in paths and reasons[topic_id]
    ]


def _telling(reasons: list[str]) -> list[str]:
    """The words to show as the reason, without stop words, which explain nothing to a reader."""
    stop_words = StopDictionary.current().words
    return [word for word in reasons if not stop_words.issuperset(words(word))][:MOST_SHOWN]
