"""The characters that the Greek recogniser knows, and how a word's alphabet is decided.

Letters that look the same in both alphabets are one class, written with the Greek letter.
"""

import re
import string

_LATIN_TWINS, _GREEK_TWINS = "ABEZHIKMNOPTYXo", "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧο"
TO_GREEK = str.maketrans(_LATIN_TWINS, _GREEK_TWINS)
TO_LATIN = str.maketrans(_GREEK_TWINS, _LATIN_TWINS)

GREEK_ONLY = "ΓΔΘΛΞΠΣΦΨΩΆΈΉΊΌΎΏΪΫαβγδεζηθικλμνξπρσςτυφχψωάέήίόύώϊϋΐ"
LATIN_ONLY = "".join(letter for letter in string.ascii_letters if letter not in _LATIN_TWINS)
MARKS = ".,;:!?'\"«»()-/%€@#*&+="
# Class 0 is the blank of connectionist temporal classification (CTC).
CLASSES = f"\0 {_GREEK_TWINS}{GREEK_ONLY}{LATIN_ONLY}{string.digits}{MARKS}"

# What a letter most likely was, if the rest of its word is in the other alphabet.
_STRAY_LATIN = str.maketrans("aiknptuvwxy", "αικηρτυνωχγ")
_STRAY_GREEK = str.maketrans("αικηρτυνωχγ", "aiknptuvwxy")
_WORD = re.compile(r"[^\W\d_]+")


def count_letters(text: str) -> tuple[int, int]:
    """Count the letters that can only be Greek, and those that can only be Latin.

    >>> count_letters("ΠΑΜΕ FOR")
    (1, 2)
    """
    return sum(map(GREEK_ONLY.__contains__, text)), sum(map(LATIN_ONLY.__contains__, text))


def spell(text: str) -> str:
    """Write each word of a Greek line in one alphabet.

    >>> spell("ΤΟ WΙFΙ εivαι καλόσ") == "ΤΟ WIFI ειναι καλός"
    True
    """
    return _WORD.sub(lambda match: _in_one_alphabet(match[0]), text)


def _in_one_alphabet(word: str) -> str:
    greek, latin = count_letters(word)
    if latin > greek and word != "n":  # Some fonts draw the article η so.
        return word.translate(TO_LATIN).translate(_STRAY_GREEK)
    word = word.translate(TO_GREEK).translate(_STRAY_LATIN)
    return word[:-1].replace("ς", "σ") + word[-1].replace("σ", "ς") if len(word) > 2 else word
