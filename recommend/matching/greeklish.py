"""Greek by its sound, so that misspelt Greek and Greek typed in Latin letters still match.

A Greek word has one key. Latin letters are ambiguous (`x` is χ or ξ, `h` is η or χ), so a
Greeklish word has several, of which the right one is usually the only one in the vocabulary.
All functions take folded text.
"""

import re
from itertools import islice, product

MOST_KEYS = 128

_LETTERS = dict(zip("αβγδεζηικλμνοπρστυφχω", "avgdeziiklmnoprstifxo", strict=True))
_SOUNDS = _LETTERS | {
    "θ": "8", "ξ": "ks", "ψ": "ps", "ου": "u", "αι": "e", "ει": "i", "οι": "i",
    "αυ": "av", "ευ": "ev", "γγ": "gk",
}  # fmt: skip
_SPELLINGS = _SOUNDS | {"θ": "th", "χ": "ch", "ου": "ou", "γγ": "ng"}

# What Latin letters may stand for, likeliest first: by sound, by shape or by keyboard position.
_READINGS = {
    "th": "8 ti", "ch": "x", "kh": "ki x", "ph": "pi f", "dh": "di d", "gh": "gi g",
    "ou": "u", "oy": "u", "oo": "o u", "ai": "e ai", "ei": "i ei", "oi": "i oi",
    "au": "av", "ay": "av ai ag", "eu": "ev", "ey": "ev ei",
    "mb": "mp mv", "nd": "nt nd", "ng": "gk", "gg": "gk", "gk": "gk", "nk": "gk",
    "b": "v mp", "c": "k ps s", "d": "d nt", "g": "g gk", "h": "i x", "j": "ks tz i",
    "q": "8 k", "u": "i u 8", "v": "v n o", "w": "o s", "x": "x ks", "y": "i g ps", "z": "z s ts",
    "0": "8 o", "3": "ks e", "4": "ps", "9": "8",
}  # fmt: skip

_GREEK = re.compile("[α-ω]")
_GREEK_PIECE = re.compile("[οαε]υ|[αεο]ι|γγ|[α-ω]")
_LATIN_PIECE = re.compile("|".join(piece for piece in _READINGS if len(piece) == 2) + "|.")
_REPEAT = re.compile(r"(.)(?=\1)")


def is_greek(word: str) -> bool:
    return not word.isascii() and _GREEK.search(word) is not None


def transliterate(text: str) -> str:
    """Spell Greek in the Latin letters that sound like it.

    >>> transliterate("θελω ψυχη")
    'thelo psichi'
    """
    if text.isascii():
        return text
    return _GREEK_PIECE.sub(lambda piece: _SPELLINGS.get(piece[0], piece[0]), text)


def sound_key(word: str) -> str:
    """Return the key that Greek words share when they sound alike.

    >>> sound_key("ευχαριστω") == sound_key("εφχαρηστο")
    True
    """
    return _simplify(_GREEK_PIECE.sub(lambda piece: _SOUNDS.get(piece[0], piece[0]), word))


def sound_keys(word: str) -> list[str]:
    """Return the keys of the Greek words that this word may stand for, likeliest first.

    >>> sound_key("ξεχασα") in sound_keys("xexasa")
    True
    """
    if is_greek(word):
        return [sound_key(word)]
    pieces = [_READINGS.get(piece, piece).split() for piece in _LATIN_PIECE.findall(word)]
    readings = islice(product(*pieces), MOST_KEYS)
    return list(dict.fromkeys(_simplify(" ".join(map("".join, readings))).split()))


def _simplify(key: str) -> str:
    # αυ and ευ sound as v or f, depending on what follows.
    return _REPEAT.sub("", key.replace("av", "af").replace("ev", "ef").replace("fv", "f"))
