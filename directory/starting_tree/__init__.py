"""Topics for a site that has none, with keywords by which the classifier files into them."""

import tomllib
from collections.abc import Collection
from pathlib import Path

from django.db import transaction
from django.utils.translation import get_language

from directory.models import Topic
from directory.topics import set_keywords, topic_at
from runtime.languages import translated_name_fields

FOLDER = Path(__file__).parent


@transaction.atomic
def add_starting_tree(only: Collection[str] | None = None) -> list[Topic]:
    """Add its topics, or those with these paths. Names and keywords that are there already stay."""
    translations = {code: _read(f"topics-{code}") for code in translated_name_fields()}
    topics = []
    for path, keywords in _read("keywords").items():
        if only is None or path in only:
            names = {code: paths[path] for code, paths in translations.items() if path in paths}
            topics.append(topic := topic_at(path, names))
            if not topic.keywords:
                set_keywords(topic, keywords)
    return topics


def starting_names() -> list[str]:
    """Those of its top topics, in the page's language."""
    translated = _read(f"topics-{get_language()}")
    return sorted({translated.get(path, path).partition("/")[0] for path in _read("keywords")})


def _read(name: str) -> dict[str, str]:
    path = FOLDER / f"{name}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
