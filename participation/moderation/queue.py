"""What needs a moderator: the most reported first, then what has waited longest."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.db.models import Count, Min, Q, QuerySet
from django.urls import reverse

from content.models import Item, Status
from content.models import Kind as ItemKind
from directory.models import Review
from members.models import Member
from participation.moderation.banning import can_be_banned
from participation.moderation.contributions import (
    COMMENT,
    ITEM,
    KINDS,
    LINK,
    Contribution,
    Kind,
    digest_of,
    kind_of,
)
from participation.moderation.models import Reason, Report
from participation.moderation.reuploads import held_back

# Of each kind. The rest move up as these are dealt with.
MOST_LISTED = 50
NOTES_SHOWN = 5
SHOWN_WITH = {"item": ("subject", "suspicion"), "comment": ("item",), "link": ("topic",)}

Place = tuple[Kind, int]


@dataclass
class Entry:
    contribution: Contribution
    reported_as: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)
    was_removed_before: bool = False

    @property
    def kind(self) -> Kind:
        return kind_of(self.contribution)

    @cached_property
    def reasons(self) -> list[tuple[str, int]]:
        return [(str(Reason(code).label), count) for code, count in self.reported_as.most_common()]

    @property
    def address(self) -> str:
        return reverse(f"moderation:{self.kind.name}", args=[self.contribution.pk])

    @property
    def author(self) -> Member | None:
        author: Member | None = getattr(self.contribution, self.kind.author_field)
        return author

    @property
    def author_can_be_banned(self) -> bool:
        return self.author is not None and self.author.is_active and can_be_banned(self.author)

    @property
    def digest(self) -> str:
        return digest_of(self.contribution)

    @property
    def is_standing(self) -> bool:
        return self.contribution.status in self.kind.standing()


def queued() -> list[Place]:
    waiting = [(created, kind, pk) for kind in KINDS for pk, created in _waiting(kind)]
    waiting.sort(key=lambda row: row[0])
    return [
        (ITEM, item_id) if item_id else (COMMENT, comment_id)
        for item_id, comment_id, *_ in _reported()
    ] + [(kind, pk) for _, kind, pk in waiting]


def entries_at(places: Sequence[Place]) -> list[Entry]:
    """Without those that have been deleted."""
    found: dict[str, dict[int, Entry]] = defaultdict(dict)
    for kind in KINDS:
        if ids := [pk for its_kind, pk in places if its_kind is kind]:
            rows = kind.rows().select_related(kind.author_field, *SHOWN_WITH[kind.name])
            found[kind.name] = {row.pk: Entry(row) for row in rows.filter(pk__in=ids)}
            if kind is not LINK and found[kind.name]:
                _add_reports(kind, found[kind.name])
    _mark_reuploads(found[ITEM.name])
    return [found[kind.name][pk] for kind, pk in places if pk in found[kind.name]]


def _reported() -> QuerySet[Any, Any]:
    reports = Report.objects.open().values_list("item", "comment")
    counted = reports.annotate(count=Count("pk"), first=Min("pk"))
    return counted.order_by("-count", "first")[:MOST_LISTED]


def _waiting(kind: Kind) -> QuerySet[Any, Any]:
    """A banned member's posts stay out of the way until the ban is undone."""
    rows = kind.rows().filter(status=Status.WAITING)
    if kind is ITEM:
        rows = rows.filter(Q(kind=ItemKind.TEXT) | ~Q(media_file=""))
    elif kind is LINK:
        rows = rows.filter(review=Review.SUGGESTED)  # This has an index.
    author = kind.author_field
    rows = rows.filter(Q(**{f"{author}__is_active": True}) | Q(**{author: None}))
    return rows.order_by("pk").values_list("pk", "created")[:MOST_LISTED]


def _mark_reuploads(entries: dict[int, Entry]) -> None:
    posts = (entry.contribution for entry in entries.values())
    for pk in held_back(
        [post.pk for post in posts if isinstance(post, Item) and post.thumbnail_file]
    ):
        entries[pk].was_removed_before = True


def _add_reports(kind: Kind, entries: dict[int, Entry]) -> None:
    reports = Report.objects.open().filter(**{f"{kind.name}__in": entries}).order_by("-pk")
    for pk, reason, note in reports.values_list(kind.name, "reason", "note"):
        entry = entries[pk]
        entry.reported_as[reason] += 1
        if note and len(entry.notes) < NOTES_SHOWN:
            entry.notes.append(note)
