from types import SimpleNamespace

import pytest

from directory.filing import file_items
from directory.jobs import keep_filing
from directory.topics import topic_at
from tests.cast import client_of, make_item

TEXTS = {
    "Animals/Cats": ["kitten purr whiskers", "cat purr milk", "kitten milk mouse", "cat whiskers"],
    "Animals/Dogs": ["puppy bark bone", "dog bark leash", "puppy leash kennel", "dog bone"],
    "Space": ["comet orbit moon", "rocket orbit star", "comet star planet", "rocket moon"],
}


@pytest.fixture
def topics(jokes):
    """A small directory with a trained classifier."""
    for path, texts in TEXTS.items():
        topic = topic_at(path)
        file_items({make_item(jokes, text.title(), text).pk: topic.pk for text in texts})
    keep_filing()
    return SimpleNamespace(
        animals=topic_at("Animals", {"el": "Ζώα"}),
        cats=topic_at("Animals/Cats"),
        dogs=topic_at("Animals/Dogs"),
        space=topic_at("Space"),
    )


@pytest.fixture
def editor(moderator):
    return client_of(moderator)
