from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any


@dataclass(frozen=True)
class Preferences:
    """A visitor's choices. The defaults are what a newcomer gets."""

    theme: str = "auto"
    text_size: str = "normal"
    # Empty follows the browser.
    language: str = ""
    # Empty shows them all.
    content_languages: tuple[str, ...] = ()
    # Hidden rather than chosen, so that a new subject appears for everyone.
    hidden_subjects: tuple[int, ...] = ()
    muted_words: tuple[str, ...] = ()
    show_mature: bool = False
    talk: str = "chatty"
    surprise_me: bool = False
    named_as_similar: bool = False
    in_research: bool = True

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Preferences":
        if not stored:
            return DEFAULTS
        known: dict[str, Any] = {
            name: tuple(value) if isinstance(value, list) else value
            for name, value in stored.items()
            if name in _NAMES
        }
        return cls(**known)


DEFAULTS = Preferences()
_NAMES = {field.name for field in fields(Preferences)}
