"""The one rule for members' names, and when two names count as the same."""

import re
import unicodedata
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext as _

from recommend.text import fold

LONGEST_NAME = 30
# Ranges and not \w, which also admits invisible letters and other alphabets' look-alikes.
LATIN = "A-Za-zÀ-ÖØ-öø-žȘ-ț"
GREEK = "ΆΈ-ΊΌΎ-ΡΣ-ώ"
IN_ONE_ALPHABET = re.compile(rf"(?![._-])([{LATIN}0-9._-]+|[{GREEK}0-9._-]+)")
IN_BOTH_ALPHABETS = re.compile(rf"(?![._-])[{LATIN}{GREEK}0-9._-]+")
# Letters whose capitals look alike.
LOOK_ALIKES = str.maketrans("αβεζηικμνορτυχı", "abezhikmnoptyxi")


def validate_name(typed: str) -> None:
    name = unicodedata.normalize("NFKC", typed)
    if len(name) > LONGEST_NAME:
        message = _("A name has at most %(most)d characters.") % {"most": LONGEST_NAME}
    elif not IN_BOTH_ALPHABETS.fullmatch(name):
        message = _(
            "A name is made of Latin or Greek letters and digits. "
            "After the first it may also have dots, hyphens and underscores, but no spaces."
        )
    elif not IN_ONE_ALPHABET.fullmatch(name):
        message = _("This name mixes Latin and Greek letters. Please keep to one alphabet.")
    else:
        return
    raise ValidationError(message, code="invalid")


def name_key(name: str) -> str:
    """The same for names that differ only in case, accents or look-alike letters."""
    return fold(name).translate(LOOK_ALIKES)


class NameKeyField(models.TextField):  # type: ignore[type-arg]
    """Computes itself from the username on every save, including `bulk_create`."""

    def pre_save(self, model_instance: Any, add: bool) -> str:
        key = name_key(model_instance.username)
        setattr(model_instance, self.attname, key)
        return key
