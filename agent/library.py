"""This site's faces and remarks: the built-in ones and the operator's, read once per process."""

from functools import cache
from typing import Any

from django.conf import settings
from django.core import checks
from django.templatetags.static import static

from agent.choosing import BARRED_PAGES
from agent.repertoire import BUILT_IN, Repertoire, read_remarks
from runtime.local_caches import process_cache


def faces() -> set[str]:
    return {path.stem for path in (settings.ASSETS / "static" / "freddy").glob("*.webp")}


def read_all() -> tuple[dict[str, Repertoire], list[str]]:
    # Editors leave hidden and ~ files beside the one that they have open.
    added = sorted((settings.DATA_FOLDER / "remarks").glob("[!.~]*[!~]"))
    return read_remarks([*BUILT_IN, *added], dict(settings.LANGUAGES), faces())


@cache
def repertoires() -> dict[str, Repertoire]:
    """The remarks by language. A language with too few general remarks is left out."""
    return {
        language: repertoire
        for language, repertoire in read_all()[0].items()
        if len(repertoire.by_condition.get("anytime", [])) > BARRED_PAGES
    }


@cache
def image_of(face: str) -> str:
    return static(f"freddy/{face}.webp")


def check_remarks(**kwargs: Any) -> list[checks.CheckMessage]:
    hint = "Freddy does without it until it is mended."
    return [checks.Warning(problem, hint, id="agent.W001") for problem in read_all()[1]]


process_cache(image_of.cache_clear)
