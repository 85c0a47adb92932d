from itertools import count
from typing import Any

from django.db.models import QuerySet
from django.utils.text import slugify


def free_slug(name: str, others: QuerySet[Any]) -> str:
    """Django's slug of a name, in the name's own letters if it has no Latin ones, made unique."""
    latin = slugify(name)
    has_letters = any(character.isalpha() for character in latin)
    stem = (latin if has_letters else slugify(name, allow_unicode=True))[:90] or "subject"
    candidates = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(slug for slug in candidates if not others.filter(slug=slug).exists())
