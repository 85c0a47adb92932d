import csv
import unicodedata

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recommend.matching.corpus import Document
from recommend.matching.greeklish import sound_key, sound_keys
from recommend.matching.highlight import as_written, highlight
from recommend.matching.index import Index
from recommend.matching.search import search
from recommend.text import fold

INDEX = Index.of(
    [
        Document(1, "Ο Τοτός", "Ο Τοτός ξέχασε την ψυχή του στο σχολείο."),
        Document(2, "The smart frogs", "Two frogs opened a library. Don't ask. 🐸"),
        Document(3, "Ponies", "The ponies met the women at the dermatologist 👍🏽 🇬🇷"),
        Document(4, "Hamlet's doubt", "To be or not to be, that is the question.", "Shakespeare"),
        Document(5, "Not Hamlet", "Be quiet or go to bed, not to the fridge ❤️ 🇷🇺"),
        Document(6, "Greeklish", "o giatros eftase"),
    ]
)


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        *[(typed, 1) for typed in ["τοτος", "ΤΟΤΟΣ", "τοτοσ", "totos", "Τοτό", "toto"]],
        (unicodedata.normalize("NFD", "Τοτός"), 1),
        *[(typed, 1) for typed in ["sxoleio", "scholio", "σχωλίο", "σχολεία", "sxolrio"]],
        *[(typed, 1) for typed in ["3exase", "ksehase", "xexase", "psyxh", "4uxi", "σχλοείο"]],
        *[(typed, 2) for typed in ["frog", "forgs", "libary", "don't", "dont", "🐸", "the frogs"]],
        *[(typed, 3) for typed in ["pony", "woman", "dermitoligist", "👍", "🇬🇷"]],
        *[(typed, 4) for typed in ["to be or not to be", "shakespeare", "qestion"]],
        ("❤", 5),
        ("γιατρός", 6),
    ],
)
def test_an_item_is_found_however_it_is_spelled(query, expected):
    assert search(INDEX, query).ids == [expected]


@pytest.mark.parametrize("query", ["", ":)", '"', "\0", "the", "of the", "🦄", "zzzzzzqq"])
def test_a_query_that_names_nothing_finds_nothing(query):
    assert search(INDEX, query).ids == []


@pytest.mark.parametrize("held_down", ["zzzzz", "mmmmmm", "ζζζζζ"])
def test_a_word_that_sounds_like_one_letter_does_not_match_everything(held_down):
    assert search(INDEX, held_down).ids == []
    assert search(INDEX, f"frogs {held_down}").ids == [2]


def test_the_phrase_comes_first_then_the_exact_words_then_other_forms():
    padding = " and so on" * 30
    index = Index.of(
        [
            Document(1, "Green frogs", "green frogs, green frogs"),
            Document(2, "A frog", "It was green."),
            Document(3, "A tale", f"{padding} a green frog"),
            Document(4, "Peas", "green"),
        ]
    )
    assert search(index, "green frog").ids == [3, 2, 1]


def test_a_word_in_the_title_outranks_one_in_the_body():
    index = Index.of([Document(1, "A pond", "one frog"), Document(2, "A frog", "one pond")])
    assert search(index, "frog").ids == [2, 1]


def test_a_phrase_does_not_run_from_one_item_into_the_next():
    index = Index.of([Document(1, "", "not or be to be"), Document(2, "", "or not be to")])
    assert search(index, "to be or not").ids == []


def test_a_typo_is_mended_even_if_a_hidden_item_has_it_too():
    index = Index.of([Document(1, "", "forg"), Document(2, "", "frog")])
    assert search(index, "forg", among=np.array([False, True])).ids == [2]


@given(st.text(max_size=60))
def test_any_text_finds_only_items_that_exist(query):
    assert set(search(INDEX, query).ids) <= {1, 2, 3, 4, 5, 6}


def test_matches_are_highlighted_as_they_were_written():
    text = unicodedata.normalize("NFD", "Ο Τοτός: DON'T! 👍🏽")
    pieces = highlight(text, {"τοτοσ", "dont", "👍"})
    assert "".join(piece.text for piece in pieces) == text
    assert [fold(piece.text) for piece in pieces if piece.is_match] == ["τοτοσ", "don't", "👍🏽"]
    assert as_written("Ο Τοτός", ["τοτοσ", "absent"]) == ["τοτός"]
    assert as_written("Frog’s\nCafé", ["cafe", "frog"]) == ["café", "frog"]


@pytest.mark.parametrize("filler", ["leapfrog ", "βατράχι "])
def test_an_excerpt_shows_the_first_match_of_a_long_text(filler):
    pieces = highlight(f"{filler * 200}Frog {filler * 200}", {"frog"}, width=100)
    assert [piece.text for piece in pieces if piece.is_match] == ["Frog"]
    assert sum(len(piece.text) for piece in pieces) <= 102


def test_greeklish_as_people_type_it_finds_its_greek_form(shared_data):
    with (shared_data / "greek" / "greeklish-words.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    found = [sound_key(fold(row["greek"])) in sound_keys(row["greeklish"]) for row in rows]
    assert np.mean(found) >= 0.96


def test_a_compound_is_found_with_or_without_its_space():
    texts = ["The lighthouse keeper", "A light lunch at the house of a beekeeper", "Ice cream van"]
    index = Index.of(Document(pk, "", text) for pk, text in enumerate(texts))
    assert search(index, "light house keeper").ids[0] == 0
    assert "lighthouse" in search(index, "light house keeper").terms
    assert search(index, "icecream").ids == [2]


def test_a_correctly_spelled_word_is_not_taken_for_a_typo():
    texts = ["A year of beer", "One frog", "Ο γάμος"]
    index = Index.of(Document(pk, "", text) for pk, text in enumerate(texts))
    assert search(index, "bear").ids == search(index, "γάτος").ids == []
    assert search(index, "bear frog").ids == [1]
    assert search(index, "yaer").ids == [0]
