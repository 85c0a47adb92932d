"""What a classifier can learn about a topic that has no documents yet."""

from collections.abc import Iterable

from recommend.matching.stopwords import STOP_WORDS
from recommend.text import words


def seed_texts(names: Iterable[str], keywords: str = "") -> list[str]:
    """Return a document for each keyword. Failing those, each name counts, less its stop words.

    >>> seed_texts(["Heaven and Hell", "The"]), seed_texts(["Tall tales"], "genie dragon")
    (['heaven hell'], ['genie', 'dragon'])
    """
    telling = (" ".join(word for word in words(name) if word not in STOP_WORDS) for name in names)
    return keywords.split() or list(filter(None, telling))
