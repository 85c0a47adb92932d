"""The `{blanks}` and the `[link]` in a remark's text."""

import re
from collections.abc import Callable
from typing import Any

from django.template.defaultfilters import floatformat
from django.utils import translation

from agent.conditions import DAY, MINUTE
from agent.situation import Situation

BLANK = re.compile(r"\{(\w+)\}")
LINK = re.compile(r"\[([^][]+)\]")

# A condition lists the blanks that it guarantees, so none of these meets a None.
_VALUES: dict[str, Callable[[Any], object]] = {
    "name": lambda situation: situation.name,
    "days": lambda situation: int(situation.away // DAY),
    "value": lambda situation: situation.vote.value,
    "previous": lambda situation: situation.vote.before[0],
    "total": lambda situation: situation.vote.total,
    "average": lambda situation: float(situation.vote.average),
    "minutes": lambda situation: int(situation.vote.seconds // MINUTE),
    "others": lambda situation: situation.vote.others,
    "crowd": lambda situation: float(situation.vote.crowd),
    "words": lambda situation: situation.vote.words,
    "guess": lambda situation: situation.vote.guess,
    "player": lambda situation: situation.party.player,
}


def value_of(blank: str, situation: Situation, language: str) -> str:
    value = _VALUES[blank](situation)
    if isinstance(value, float):
        with translation.override(language):
            return floatformat(value, 1)
    return str(value)
