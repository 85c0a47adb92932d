"""The site's languages. All that differs between them is derived from `settings.LANGUAGES`."""

import unicodedata
from collections import Counter

from django.conf import settings
from django.utils.text import slugify
from django.utils.translation import get_language_info


def language_choices() -> list[tuple[str, str]]:
    """As a callable, a field's choices stay out of its migrations."""
    return list(settings.LANGUAGES)


def translated_name_fields() -> dict[str, str]:
    """For each language but the default, what forms, exports and the API call a name in it.

    Such as `{"fr": "french_name"}`.
    """
    return {
        code: slugify(f"{get_language_info(code)['name']} name").replace("-", "_")
        for code, _ in settings.LANGUAGES
        if code != settings.LANGUAGE_CODE
    }


def guess_language(text: str) -> str:
    """The first language whose own name is in the alphabet that the text uses most."""
    counts = _alphabets(text)
    return max(settings.LANGUAGES, key=lambda pair: sum(counts[a] for a in _alphabets(pair[1])))[0]


def _alphabets(text: str) -> Counter[str]:
    """Counts the letters by the first word of their Unicode names, such as LATIN."""
    return Counter(unicodedata.name(letter, "?").split()[0] for letter in text if letter.isalpha())
