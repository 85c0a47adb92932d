import unicodedata

from hypothesis import given
from hypothesis import strategies as st

from recommend.text import fold, words


def test_case_accents_and_final_sigma_make_no_difference():
    spellings = ["Τοτός", "τοτος", "ΤΟΤΟΣ", "τοτοσ", unicodedata.normalize("NFD", "Τοτός")]
    assert {fold(spelling) for spelling in spellings} == {"τοτοσ"}


def test_every_kind_of_apostrophe_stays_inside_its_word():
    assert words("don't don\u2019t don\u02bct do\u00adnt") == ["dont"] * 4


@given(st.text())
def test_the_unicode_form_makes_no_difference(text):
    assert words(unicodedata.normalize("NFD", text)) == words(unicodedata.normalize("NFC", text))


@given(st.text(st.characters(codec="ascii")))
def test_plain_english_splits_the_same_beside_greek(text):
    assert words(f"{text} ναι") == [*words(text), "ναι"]


@given(st.text())
def test_words_stay_as_they_are_when_normalised_again(text):
    assert words(" ".join(words(text))) == words(text)


@given(st.text(st.sampled_from("aAéÉßẞİﬁǅΐάΆςσΣ'² ")))
def test_capitals_make_no_difference(text):
    assert words(text.upper()) == words(text.lower())


def test_an_iota_subscript_goes_as_in_modern_spelling():
    assert words("ᾠδῇ") == words("ωδή")
