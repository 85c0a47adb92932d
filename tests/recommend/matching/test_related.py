import numpy as np
import pytest

from benchmarks.search.starter import starter_items
from recommend.matching.corpus import Document
from recommend.matching.index import Index
from recommend.matching.related import rarest_words, related


def index_of(*texts):
    return Index.of(Document(pk, "", text) for pk, text in enumerate(texts))


@pytest.mark.parametrize(
    "texts",
    [
        ("No update has ever finished on time.", "Nobody ever regretted the second slice of cake."),
        ("Καμία αναβάθμιση δεν τελείωσε ποτέ.", "Κανείς δεν μετάνιωσε ποτέ για ένα γλυκό."),
    ],
)
def test_an_everyday_word_makes_no_relatives_and_is_not_rare(texts):
    index = index_of(*texts, *(item.body for item in starter_items()[:20]))
    assert 1 not in [found.id for found in related(index, 0)]
    assert not {"ever", "time", "ποτε"} & set(rarest_words(index, 0))


def test_the_likeness_is_the_same_both_ways_and_grows_with_what_is_shared():
    index = index_of(
        "The walrus played his trombone at dawn, and the neighbours sold up.",
        "A walrus pawns a trombone to pay for dental work on both tusks.",
        "Nobody at the sauna dared to ask the walrus to move along.",
    )
    closer, further = related(index, 0)
    assert 1 > closer.score > further.score
    assert related(index, 1)[0].score == pytest.approx(closer.score)


def test_the_same_topic_comes_before_a_neighbouring_one_and_others_stay_out():
    index = index_of(*(f"word{number}" for number in range(20)))
    animals, pets = np.array([0, 1, 2]), np.array([0, 2])
    assert [found.id for found in related(index, 0, topics=[animals, pets])] == [2, 1]


def test_a_topic_that_holds_everything_relates_nothing():
    assert related(index_of("one", "two", "six"), 0, topics=[np.arange(3)]) == []
