"""Everything that the site holds about someone, for them to keep."""

import zipfile
from collections.abc import Iterator
from dataclasses import asdict
from io import BytesIO, UnsupportedOperation
from operator import itemgetter
from pathlib import PurePosixPath
from typing import Any

import numpy as np
from django.core.files.storage import default_storage
from django.db.models import Model, OuterRef, Subquery
from pydantic_core import to_json

from content.media.fields import FOLDER
from content.models import Item, Status
from members.models import Member, Visitor
from participation.accounts.belongings import belongings
from voting.models import Vote

# What would let a reader of the file act as its owner, and what speaks of other people.
WITHHELD = {
    "challenges.challenge.key",
    "invitations.invitation.key",
    "members.apitoken.digest",
    "members.member.password",
    "members.visitor.key",
    "members.session.session_key",
    "members.session.session_data",
    "moderation.action.details",
    "moderation.report.quote",
    "notifications.pushsubscription.endpoint",
    "notifications.pushsubscription.secret",
    "notifications.pushsubscription.session",
}
# Rows that point at someone but are another's secret.
NOT_THEIRS = {"comments.block.blocked"}
# The other people that a row may name, since its owner chose them.
NAMED = {"comments.block": ["blocked__username"]}


def data_of(visitor: Visitor) -> bytes:
    """JSON, with a list of rows for each relation that has any."""
    data: dict[str, Any] = {"preferences": asdict(visitor.preferences), "votes": _votes(visitor)}
    owners: dict[str, Model | None] = {"member": visitor.member, "visitor": visitor}
    for name, owner in owners.items():
        if owner is None or owner.pk is None:
            continue
        data[name] = {column: getattr(owner, column) for column in _columns(type(owner))}
        for relation, rows in belongings(owner):
            model = relation.field.model
            label = f"{model._meta.label_lower}.{relation.field.name}"
            if model in (Vote, Visitor) or label in NOT_THEIRS:
                continue
            named = NAMED.get(model._meta.label_lower, [])
            if found := list(rows.values(*_columns(model), *named)):
                data[label] = found
    return to_json(data, bytes_mode="base64", fallback=bytes)  # PostgreSQL gives a memoryview.


def files_of(member: Member) -> Iterator[bytes]:
    """A ZIP archive of what they uploaded, in pieces, so that its size costs no memory."""
    items = Item.objects.filter(uploader=member).exclude(media_file="")
    pipe = _Pipe()
    with zipfile.ZipFile(pipe, "w") as archive:
        for item_id, stored in list(items.values_list("pk", "media_file")):
            try:
                source = default_storage.open(FOLDER + stored)
            except FileNotFoundError:
                # The item was deleted while they were downloading.
                continue
            with source, archive.open(f"{item_id}{PurePosixPath(stored).suffix}", "w") as entry:
                for chunk in source.chunks():
                    entry.write(chunk)
                    yield pipe.drain()
    yield pipe.drain()


def _votes(visitor: Visitor) -> list[dict[str, Any]]:
    """There may be many thousands, so no model instances are built."""
    merged = Item.objects.filter(status=Status.MERGED)
    votes = Vote.objects.filter(visitor=visitor.pk or 0).exclude(item__in=merged)
    # Others' words that were removed, or that wait for approval, are not theirs to keep.
    # For a join, PostgreSQL would read every item.
    public_title = Item.objects.filter(pk=OuterRef("item"), status=Status.PUBLISHED).values("title")
    query = votes.values_list("time", "item", Subquery(public_title), "value", "weight", "void")
    rows = sorted(query, key=itemgetter(0))
    seconds = np.array([row[0] for row in rows]).astype("datetime64[s]")
    times = np.datetime_as_string(seconds, timezone="UTC").tolist()
    return [
        {
            "item": pk,
            "title": title,
            "value": value,
            "time": time,
            "weight": weight,
            "void": bool(void),
        }
        for time, (_, pk, title, value, weight, void) in zip(times, rows, strict=True)
    ]


def _columns(model: type[Model]) -> list[str]:
    """The columns to export. Foreign keys to people are left out, to hide who reported whom."""
    return [
        field.attname
        for field in model._meta.concrete_fields
        if field.related_model not in (Member, Visitor)
        and f"{model._meta.label_lower}.{field.name}" not in WITHHELD
    ]


class _Pipe(BytesIO):
    """An unseekable buffer, which makes `zipfile` write a stream."""

    def tell(self) -> int:
        raise UnsupportedOperation

    def drain(self) -> bytes:
        written = self.getvalue()
        self.seek(0)
        self.truncate()
        return written
