"""Chooses between the two recognisers' readings of a line.

The Greek one is cheap and knows the Latin letters too, so it sees every line first.
"""

import re
from collections.abc import Iterable

from rapidfuzz.distance import Levenshtein

from recommend.ocr.alphabet import TO_LATIN, count_letters, spell

# A line's text, and the recogniser's confidence from 0 to 1.
Guess = tuple[str, float]

SURELY_GREEK = 0.93
LEAST_GREEK_LETTERS, LEAST_SHARED_CAPITALS = 2, 15
# The other Greek letters, such as ι, τ and υ, are also seen in hand-lettered English.
_UNMISTAKABLE = re.compile("[ΓΔΘΛΞΠΣΦΨΩΆΈΉΊΌΎΏδζθλξπσςφψάέήίόύώ]")
LEAST_CONFIDENCE = 0.75
# Icons and textures are often read as one or two characters, or as Chinese.
LEAST_CONFIDENCE_IF_SHORT = 0.95
_FOREIGN = re.compile("[\u2e80-\U0010ffff]")


def has_greek(guesses: Iterable[Guess]) -> bool:
    """Whether a picture has Greek in it. A stray Greek letter is usually a misreading."""
    sure = [text for text, confidence in guesses if confidence >= SURELY_GREEK]
    lines = [text for text in sure if is_greek(text)]
    greek_words = " ".join(
        word for text in lines for word in text.split() if not count_letters(word)[1]
    )
    telling = len(_UNMISTAKABLE.findall(greek_words))
    if telling >= LEAST_GREEK_LETTERS:
        return True
    # English cannot go on for long in the capitals that both alphabets have.
    needed = LEAST_SHARED_CAPITALS // 3 if telling else LEAST_SHARED_CAPITALS
    return not count_letters("".join(sure))[1] and sum(map(str.isupper, greek_words)) >= needed


def is_greek(text: str) -> bool:
    """Whether a line of such a picture is Greek. "KAI TO" could be either, and counts."""
    greek, latin = count_letters(text)
    return 4 * greek >= latin and any(map(str.isalpha, text))


def greek_text(guess: Guess) -> str:
    return spell(guess[0]) if _is_credible(guess) else ""


def latin_text(guess: Guess, second_opinion: Guess) -> str:
    text = " ".join(_FOREIGN.sub(" ", guess[0]).split())
    if not _is_credible((text, guess[1])):
        return ""
    return _with_spaces_of(text, second_opinion[0].translate(TO_LATIN))


def _is_credible(guess: Guess) -> bool:
    letters = sum(map(str.isalnum, guess[0]))
    return letters > 0 and guess[1] >= (
        LEAST_CONFIDENCE if letters > 2 else LEAST_CONFIDENCE_IF_SHORT
    )


def _with_spaces_of(text: str, other: str) -> str:
    """RapidOCR runs narrow words together. Part them where the other reading clearly does.

    >>> _with_spaces_of("HE ASKEDME", "HF ASKED ME")
    'HE ASKED ME'
    """
    for edit in reversed(list(Levenshtein.editops(text, other))):
        here, there = edit.src_pos, edit.dest_pos
        pair = text[max(here - 1, 0) : here + 1]
        is_gap = other[max(there - 1, 0) : there + 2] == " ".join(pair)
        if edit.tag == "insert" and is_gap and len(pair) == 2 and pair.isalpha():
            text = f"{text[:here]} {text[here:]}"
    return text
