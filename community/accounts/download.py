"""Everything that the site holds about someone, for them to keep."""

import base64
import json
import zipfile
from collections.abc import Iterator
from dataclasses import asdict
from datetime import UTC, datetime
from io import BytesIO, UnsupportedOperation
from pathlib import PurePosixPath
from typing import Any

from django.core.files.storage import default_storage
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Case, Model, When

from community.accounts.belongings import belongings
from content.media.fields import FOLDER
from content.models import Item, Status
from members.models import Member, Visitor
from voting.models import Vote

# What would let a reader of the file act as its owner, and what speaks of other people.
WITHHELD = {
    "members.member.password",
    "members.visitor.key",
    "members.session.session_key",
    "members.session.session_data",
    "moderation.action.details",
}


def data_of(visitor: Visitor) -> str:
    """JSON, with a list of rows for each relation that has any."""
    data: dict[str, Any] = {"preferences": asdict(visitor.preferences), "votes": _votes(visitor)}
    owners: dict[str, Model | None] = {"member": visitor.member, "visitor": visitor}
    for name, owner in owners.items():
        if owner is None or owner.pk is None:
            continue
        data[name] = {column: getattr(owner, column) for column in _columns(type(owner))}
        for relation, rows in belongings(owner):
            model = relation.field.model
            if model not in (Vote, Visitor) and (found := list(rows.values(*_columns(model)))):
                data[f"{model._meta.label_lower}.{relation.field.name}"] = found
    return json.dumps(data, cls=_Encoder, ensure_ascii=False)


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
    votes = Vote.objects.filter(visitor=visitor.pk or 0).exclude(item__status=Status.MERGED)
    # Others' words that were removed, or that wait for approval, are not theirs to keep.
    public_title = Case(When(item__status=Status.PUBLISHED, then="item__title"))
    return [
        {
            "item": item_id,
            "title": title,
            "value": value,
            "time": datetime.fromtimestamp(time, UTC).isoformat(timespec="seconds"),
            "weight": weight,
            "void": void,
        }
        for item_id, title, value, time, weight, void in votes.order_by("time").values_list(
            "item", public_title, "value", "time", "weight", "void"
        )
    ]


def _columns(model: type[Model]) -> list[str]:
    """Without the keys to people, so that it does not tell who reported or judged whom."""
    return [
        field.attname
        for field in model._meta.concrete_fields
        if field.related_model not in (Member, Visitor)
        and f"{model._meta.label_lower}.{field.name}" not in WITHHELD
    ]


class _Encoder(DjangoJSONEncoder):
    def default(self, o: Any) -> Any:
        is_binary = isinstance(o, bytes | memoryview)
        return base64.b64encode(o).decode() if is_binary else super().default(o)


class _Pipe(BytesIO):
    """Has no position, so `zipfile` writes strictly forwards."""

    def tell(self) -> int:
        raise UnsupportedOperation

    def drain(self) -> bytes:
        written = self.getvalue()
        self.seek(0)
        self.truncate()
        return written
