"""Everything that the site holds about someone, for them to keep."""

import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from datetime import UTC, datetime
from io import BytesIO, UnsupportedOperation
from itertools import chain
from operator import itemgetter
from pathlib import PurePosixPath
from typing import Any

from django.core.files.storage import default_storage
from django.db.models import Model, OuterRef, QuerySet, Subquery
from pydantic_core import to_json

from content.media.fields import FOLDER
from content.models import Item, Status
from members.models import Member, Visitor
from participation.accounts.belongings import belongings
from runtime.batches import in_batches
from voting.models import Vote

Rows = list[dict[str, Any]]
ROWS_AT_ONCE = 1000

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


def data_of(visitor: Visitor) -> Iterator[bytes]:
    """JSON in pieces, with a list of rows for each relation that has any."""
    yield b'{"preferences":' + _json(asdict(visitor.preferences))
    yield from _json_list("votes", _votes(visitor))
    owners: dict[str, Model | None] = {"member": visitor.member, "visitor": visitor}
    for name, owner in owners.items():
        if owner is None or owner.pk is None:
            continue
        own_row = {column: getattr(owner, column) for column in _columns(type(owner))}
        yield b",%b:%b" % (_json(name), _json(own_row))
        for relation, rows in belongings(owner):
            model = relation.field.model
            label = f"{model._meta.label_lower}.{relation.field.name}"
            if model in (Vote, Visitor) or label in NOT_THEIRS:
                continue
            batches = _rows(rows)
            if first := next(batches, None):
                yield from _json_list(label, chain([first], batches))
    yield b"}"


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


def _json(value: object) -> bytes:
    return to_json(value, bytes_mode="base64", fallback=bytes)  # PostgreSQL gives a memoryview.


def _json_list(name: str, batches: Iterable[Rows]) -> Iterator[bytes]:
    """A further member of an object."""
    yield b",%b:[" % _json(name)
    for number, batch in enumerate(batches):
        yield b"," * bool(number) + _json(batch)[1:-1]
    yield b"]"


def _rows(rows: QuerySet[Any]) -> Iterator[Rows]:
    named = NAMED.get(rows.model._meta.label_lower, [])
    values = rows.values("pk", *_columns(rows.model), *named)
    for batch in in_batches(values, ROWS_AT_ONCE, "pk", itemgetter("pk")):
        for row in batch:
            del row["pk"]  # Some primary keys are withheld.
        yield batch


def _votes(visitor: Visitor) -> Iterator[Rows]:
    """In the order of their items, which an index gives."""
    merged = Item.objects.filter(status=Status.MERGED)
    votes = Vote.objects.filter(visitor=visitor.pk or 0).exclude(item__in=merged)
    # Others' words that were removed, or that wait for approval, are not theirs to keep.
    # For a join, PostgreSQL would read every item.
    public_title = Item.objects.filter(pk=OuterRef("item"), status=Status.PUBLISHED).values("title")
    rows = votes.values("item", "value", "time", "weight", "void", title=Subquery(public_title))
    for batch in in_batches(rows, ROWS_AT_ONCE, "item_id", itemgetter("item")):
        yield [row | {"time": datetime.fromtimestamp(int(row["time"]), UTC)} for row in batch]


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
