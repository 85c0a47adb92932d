"""The terms that a typed word may mean, each with how sure that is."""

from collections.abc import Iterable
from itertools import islice
from string import ascii_lowercase

from rapidfuzz import process
from rapidfuzz.distance import OSA

from recommend.matching.greeklish import is_greek, sound_keys
from recommend.matching.index import Index
from recommend.matching.terms import greek_stem, stem
from recommend.matching.vocabulary import Vocabulary

EXACT, SAME_SOUND, SAME_STEM, TYPO, FAR_TYPO = 1.0, 0.9, 0.8, 0.6, 0.4
SHORTEST_TYPO, SHORTEST_FAR_TYPO = 3, 7
_LONG_WORD, _SAMPLED_WORDS = 5, 6
_GREEK_LETTERS = "αβγδεζηθικλμνξοπρστυφχψω"
_KEY_LETTERS = "avgdezi8klmnoprstufx"


def meanings(word: str, vocabulary: Vocabulary) -> dict[int, float]:
    """Return the numbers of the terms that spell this word, one of its forms, or its sound."""
    keys = sound_keys(word) if not word.isdigit() else []
    sounds = vocabulary.with_keys("greek", keys)
    if is_greek(word):
        sounds += vocabulary.with_keys("greeklish", keys)
    return (
        dict.fromkeys(vocabulary.with_keys("stem", possible_stems(word)), SAME_STEM)
        | dict.fromkeys(sounds, SAME_SOUND)
        | dict.fromkeys(vocabulary.known([word]), EXACT)
    )


def possible_stems(word: str) -> list[str]:
    """Return the word's stem, and then those of the Greek words that it may spell."""
    keys = sound_keys(word)[:16] if not word.isdigit() else []
    return list(dict.fromkeys([stem(word), *(greek_stem(key) for key in keys if len(key) > 3)]))


def compounds(first: str, second: str, vocabulary: Vocabulary) -> dict[int, float]:
    """Return the terms that write the two words as one."""
    if min(len(first), len(second)) < 2:  # "A round" is not "around".
        return {}
    return dict.fromkeys(vocabulary.with_keys("stem", [stem(first + second)]), SAME_STEM)


def in_other_alphabet(words: list[str], index: Index) -> list[str]:
    """Respell Greeklish in Greek, or Greek in Greeklish, as the index's texts spell the words.

    Returns nothing unless a third of the first long words have such a twin.
    """
    sample = list(islice((word for word in words if len(word) >= _LONG_WORD), _SAMPLED_WORDS))
    alphabet = "greeklish" if 2 * sum(map(is_greek, sample)) > len(sample) else "greek"
    if 3 * len(_twins(sample, alphabet, index)) < max(len(sample), 1):
        return []
    twins = _twins(set(words), alphabet, index)
    return [twins.get(word, word) for word in words]


def _twins(words: Iterable[str], alphabet: str, index: Index) -> dict[str, str]:
    """Return for each word the commonest term in that alphabet that sounds like it."""
    readings = [(word, key) for word in words for key in sound_keys(word)]
    numbers, owners = index.vocabulary.by_key(alphabet, (key for _, key in readings))
    order = index.frequencies[numbers].argsort(kind="stable")
    pairs = zip(owners[order].tolist(), numbers[order].tolist(), strict=True)
    return {readings[owner][0]: index.vocabulary.terms[number] for owner, number in pairs}


def corrections(word: str, vocabulary: Vocabulary) -> dict[int, float]:
    """Return the terms that are one slip of the finger away, and their other forms."""
    if len(word) < SHORTEST_TYPO or word.isdigit():
        return {}
    slips = _slips(word, _GREEK_LETTERS if is_greek(word) else ascii_lowercase)
    near = vocabulary.known(slips)
    stems = {stem(vocabulary.terms[number]) for number in near}
    if not is_greek(word):  # A slip in a form that no text has: "forg" for "frogs".
        near += vocabulary.known([slip + "s" for slip in slips if len(slip) > 3])
    forms = vocabulary.with_keys("stem", sorted(stems))
    return dict.fromkeys(forms, FAR_TYPO) | dict.fromkeys(near, TYPO)


def far_corrections(word: str, vocabulary: Vocabulary) -> dict[int, float]:
    """Return the terms that are two slips away, or one slip from the word read as Greek."""
    if len(word) <= SHORTEST_TYPO + 1 or word.isdigit():
        return {}
    slips = [slip for key in sound_keys(word)[:2] for slip in _slips(key, _KEY_LETTERS)]
    near = vocabulary.with_keys("greek", slips)
    if not near and len(word) >= SHORTEST_FAR_TYPO:
        found = process.extract(word, vocabulary.terms, scorer=OSA.distance, score_cutoff=2)
        near = [number for _, _, number in found]
    return dict.fromkeys(near, FAR_TYPO)


def _slips(word: str, letters: str) -> list[str]:
    """Return the word with one letter dropped, swapped with the next, replaced or added."""
    slips = []
    for cut in range(len(word) + 1):
        head, tail, rest = word[:cut], word[cut:], word[cut + 1 :]
        slips += [head + rest, head + rest[:1] + tail[:1] + rest[1:]]
        slips += [head + letter + ending for ending in (rest, tail) for letter in letters]
    return slips
