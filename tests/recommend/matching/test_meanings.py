import numpy as np
import pytest

from recommend.matching.corpus import Document
from recommend.matching.index import Index
from recommend.matching.meanings import Meanings, quantize
from recommend.matching.related import related
from recommend.matching.retold import Retellings
from tests.retellings import BAKER, LIGHTHOUSE


def meanings_with_twins(count=30):
    """Documents 0 and 1 mean nearly the same, and the rest are scattered."""
    vectors = np.random.default_rng(0).normal(size=(count, 64))
    vectors[1] = vectors[0] + 0.2 * vectors[1]
    return Meanings().updated(range(count), quantize(vectors))


def test_vectors_are_replaced_and_removed_by_id():
    meanings = Meanings().updated([7, 3], np.int8([[1, 0], [0, 1]])).updated([3], np.int8([[2, 2]]))
    assert meanings.stored([3, 5, 7]).tolist() == [[2, 2], [0, 0], [1, 0]]
    assert 7 not in meanings.without([7])


def test_cosines_are_those_of_the_directions_and_nothing_without_a_vector():
    meanings = meanings_with_twins()
    directions = meanings.directions(meanings.stored([0, 1, 2, 99]))
    assert meanings.cosines(0, [0, 1, 2, 99]) == pytest.approx(directions @ directions[0], abs=1e-5)
    assert not meanings.cosines(99, [0, 1]).any()


def test_meaning_relates_documents_that_share_no_word():
    index = Index.of(Document(pk, "", f"word{pk}") for pk in range(30))
    assert related(index, 0) == []
    assert related(index, 0, meanings=meanings_with_twins())[0].id == 1


def test_only_a_document_that_stands_out_from_a_crowd_is_a_translation():
    assert meanings_with_twins().translations(0, np.arange(1, 30)).tolist() == [1]
    vectors = np.random.default_rng(0).normal(size=(200, 64))
    vectors[:20] = vectors[0] + 0.3 * vectors[1:21]
    crowded = Meanings().updated(range(200), quantize(vectors))
    assert not len(crowded.translations(0, np.arange(1, 200)))


def test_meaning_catches_a_retelling_that_words_alone_miss():
    retold = (
        "The man who minds a beacon grumbles over the radio that a bird plays with its silhouette "
        "each evening and sends ships astray. So why not scare it off? Then he would not know how "
        "it ends."
    )
    texts = [LIGHTHOUSE, retold, BAKER]
    index = Index.of(Document(pk, "", text) for pk, text in enumerate(texts))
    assert Retellings(index).of_row(1) == []
    retellings = Retellings(index, meanings=meanings_with_twins())
    assert [found.id for found in retellings.of_row(1)] == [0]
    assert retellings.of_row(2) == []
