"""The jokes, sayings and pictures that a new site starts with. They are in `starter/`."""

import json
import tomllib
from pathlib import Path
from typing import Any

from django.conf import settings

from content.models import Subject
from directory.starting_tree import add_starting_tree
from participation.imports.incoming import IncomingItem
from participation.imports.items import ItemImport
from participation.imports.models import Import, ImportType
from participation.imports.outcomes import Outcome, RowStatus
from participation.imports.subjects import find_subject
from participation.posting.drafts import Draft

FOLDER = Path(__file__).parent / "starter"
TEXTS = ("jokes", "sayings")


def load_starter_pack() -> int:
    """Add whatever part of the pack is missing, and return how many items that was."""
    pack = read_pack()
    add_starting_tree({item["category"] for part in pack for item in part["items"]})
    outcomes = [outcome for part in pack for outcome in _load(part)]
    return sum(outcome.status == RowStatus.ADDED for outcome in outcomes)


def read_pack() -> list[dict[str, Any]]:
    """One part for each subject, in the order of the home page."""
    pictures: list[dict[str, Any]] = json.loads((FOLDER / "pictures.json").read_bytes())
    names = [f"{kind}-{language}" for kind in TEXTS for language, _ in settings.LANGUAGES]
    return [*(_read_toml(name) for name in names if (FOLDER / f"{name}.toml").exists()), *pictures]


def _load(part: dict[str, Any]) -> list[Outcome]:
    name = part["subject"]
    subject = find_subject(name) or Subject(
        name=name,
        language=part["language"],
        description=part.get("description", ""),
        kinds=part.get("kinds", []),
    )
    incoming = [
        IncomingItem(
            place=item["title"],
            draft=Draft(item["title"], item.get("body", ""), item.get("description", "")),
            category=item["category"],
            media=FOLDER / item["file"] if "file" in item else None,
        )
        for item in part["items"]
    ]
    return ItemImport(subject, Import(kind=ImportType.STARTER_PACK, name=name)).add(incoming)


def _read_toml(name: str) -> dict[str, Any]:
    return tomllib.loads((FOLDER / f"{name}.toml").read_text(encoding="utf-8"))
