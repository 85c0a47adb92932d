"""What an import would add, as JSON for the admin's page."""

import mimetypes
from collections import Counter
from pathlib import Path
from typing import Any

from django.utils.text import Truncator

from chatfiles import Author
from chatfiles.messages import storable
from members.unclaimed import PHONE_NUMBER, username_for
from participation.imports.incoming import Contents, IncomingItem, RefusedError
from participation.imports.running import notes_on_uploaders, steps_in

LISTED_ITEMS = 10
LISTED_AUTHORS = 30
LISTED_REFUSALS = 200
KINDS = {"image": "Pictures", "audio": "Sound", "video": "Videos"}


def preview_of(contents: Contents, file_name: str) -> dict[str, Any]:
    if not (steps_in(contents) or contents.other_texts):
        raise RefusedError(" ".join([f"{file_name} holds no items.", *contents.notes]))
    bad = [item for item in contents.items if item.problem]
    new = [item for item in contents.items if not (item.problem or item.is_known)]
    authors = Counter(post.author for post in [*new, *contents.comments] if post.author)  # type: ignore[attr-defined]
    dates = sorted(item.posted.date().isoformat() for item in new if item.posted)
    counts = {
        **Counter(map(_kind, new)),
        "Comments": len(contents.comments),
        "Authors": len(authors),
        "There already": sum(item.is_known for item in contents.items),
        "Refused": len(bad),
    }
    name = contents.name or PHONE_NUMBER.sub("", Path(file_name).stem).strip()
    return {
        "name": name[:80],
        "is_chat": contents.is_chat,
        "other_texts": contents.other_texts,
        "counts": [[label, f"{count:,}"] for label, count in counts.items() if count],
        "dates": [dates[0], dates[-1]] if dates else [],
        "authors": [
            [_name(author), posts] for author, posts in authors.most_common(LISTED_AUTHORS)
        ],
        "first_items": [_row(item) for item in new[:LISTED_ITEMS]],
        "notes": contents.notes + notes_on_uploaders(contents),
        "refusals": [f"{item.place}: {item.problem}" for item in bad[:LISTED_REFUSALS]],
    }


def _kind(item: IncomingItem) -> str:
    if item.media is None:
        return "Texts"
    declared = mimetypes.guess_type(item.media.name)[0] or ""
    return KINDS.get(declared.partition("/")[0], "Other files")


def _row(item: IncomingItem) -> list[str]:
    words = storable(item.draft.title or item.draft.body[:200]) or item.source_id
    date = item.posted.date().isoformat() if item.posted else ""
    return [Truncator(words).chars(80), _name(item.author), date]


def _name(author: Author | None) -> str:
    return username_for(author.name) if author else ""
