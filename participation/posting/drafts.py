"""What a member types or a table holds, tidied and checked."""

import hashlib
import re
import unicodedata
from dataclasses import dataclass, replace
from typing import IO, Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from participation.posting.models import LONGEST_TEXT
from participation.posting.titles import title_from

LONGEST = {"title": 200, "body": LONGEST_TEXT, "description": 2000, "source": 200}
LABELS = {
    "title": _("Title"),
    "body": _("Text"),
    "description": _("Description"),
    "source": _("Source or author"),
}
UNSTORABLE = re.compile("[\0\ud800-\udfff]")

TOO_LONG = _("%(label)s is too long: it has %(length)s characters, and the limit is %(limit)s.")
NOT_TEXT = _("%(label)s: this holds a character that is not text, such as NUL.")
NOTHING = _("There is nothing to post: write some text or choose a file.")


@dataclass(frozen=True)
class Draft:
    title: str = ""
    body: str = ""
    description: str = ""
    source: str = ""
    mature: bool = False
    # Open, binary and seekable.
    file: IO[bytes] | None = None

    @property
    def columns(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in (*LONGEST, "mature")}

    def fingerprint(self, media_digest: str) -> str:
        """Equal for items with the same title and content."""
        content = unicodedata.normalize("NFC", f"{self.title}\0{self.body}\0{media_digest}")
        return hashlib.sha256(content.encode()).hexdigest()


def tidy(draft: Draft, *, has_file: bool) -> Draft:
    """Raise ValidationError if it cannot become an item."""
    draft = replace(
        draft,
        title=" ".join(draft.title.split()),
        body=tidy_lines(draft.body),
        description=tidy_lines(draft.description),
        source=" ".join(draft.source.split()),
    )
    for name, limit in LONGEST.items():
        text = getattr(draft, name)
        check_length(name, text, limit)
        if UNSTORABLE.search(text):
            raise ValidationError(NOT_TEXT, code="characters", params={"label": LABELS[name]})
    if not has_file and not _is_visible(draft.body):
        raise ValidationError(NOTHING, code="nothing")
    if not _is_visible(draft.title):
        draft = replace(draft, title=title_from(draft.body) if _is_visible(draft.body) else "")
    return draft


def tidy_lines(text: str) -> str:
    """Drop blank lines at both ends. Indentation stays, since it may be part of the joke."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip()
    leading_space = text[: len(text) - len(text.lstrip())]
    return text[leading_space.rfind("\n") + 1 :]


def check_length(name: str, text: str, limit: int) -> None:
    if len(text) > limit:
        params = {"label": LABELS[name], "length": len(text), "limit": limit}
        raise ValidationError(TOO_LONG, code="length", params=params)


def _is_visible(text: str) -> bool:
    return any(unicodedata.category(character)[0] not in "CZ" for character in text)
