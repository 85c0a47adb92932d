"""What needs a moderator: the most reported first, then what has waited longest."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.db.models import Count, Min, Q, QuerySet

from content.merges import families, kept_ids
from content.models import Item, Kind, Status
from directory.models import Review
from members.models import Member
from participation.moderation.contributions import (
    COMMENT,
    ITEM,
    KINDS,
    LINK,
    Contribution,
    ContributionKind,
    kind_of,
)
from participation.moderation.models import Reason, Report
from participation.moderation.reporting import quote_of
from participation.moderation.reuploads import held_back
from participation.moderation.versions import Version
from runtime import reversing

# Of each kind. The rest move up as these are dealt with.
MOST_LISTED = 50
NOTES_SHOWN = 5
SHOWN_WITH = {"item": ("subject", "suspicion"), "comment": ("item",), "link": ("topic",)}

Place = tuple[ContributionKind, int]


@dataclass
class QueueEntry:
    contribution: Contribution
    # Settled ones too, the newest first.
    reports: list[Report] = field(default_factory=list)
    was_removed_before: bool = False

    @property
    def kind(self) -> ContributionKind:
        return kind_of(self.contribution)

    @cached_property
    def open_reports(self) -> list[Report]:
        """One for each visitor, who may have reported two items that were merged since."""
        unsettled = (report for report in self.reports if report.settled_by_id is None)
        return list({report.visitor_id: report for report in unsettled}.values())

    @property
    def reasons(self) -> list[tuple[str, int]]:
        counts = Counter(report.reason for report in self.open_reports)
        return [(str(Reason(code).label), count) for code, count in counts.most_common()]

    @property
    def notes(self) -> list[str]:
        return [report.note for report in self.open_reports if report.note][:NOTES_SHOWN]

    @property
    def earlier_words(self) -> list[str]:
        """What was reported, where that is not what it says now."""
        quotes = dict.fromkeys(report.quote for report in self.open_reports)
        now = quote_of(self.contribution)
        return [quote for quote in quotes if quote and quote != now][:NOTES_SHOWN]

    @property
    def url(self) -> str:
        return reversing.url(f"moderation:{self.kind.name}", self.contribution.pk)

    @property
    def author(self) -> Member | None:
        author: Member | None = getattr(self.contribution, self.kind.author_field)
        return author

    @property
    def seen(self) -> str:
        return str(Version.of(self.contribution, self.reports))

    @property
    def is_standing(self) -> bool:
        return self.contribution.status in self.kind.standing()


def queued() -> list[Place]:
    waiting = [(created, kind, pk) for kind in KINDS for pk, created in _waiting(kind)]
    waiting.sort(key=lambda row: row[0])
    return _reported() + [(kind, pk) for _, kind, pk in waiting]


def entries_at(places: Sequence[Place]) -> list[QueueEntry]:
    """The entries for these places, leaving out posts that have been deleted."""
    found: dict[str, dict[int, QueueEntry]] = defaultdict(dict)
    for kind in KINDS:
        if ids := [pk for its_kind, pk in places if its_kind is kind]:
            rows = kind.rows().select_related(kind.author_field, *SHOWN_WITH[kind.name])
            found[kind.name] = {row.pk: QueueEntry(row) for row in rows.filter(pk__in=ids)}
            if kind is not LINK and found[kind.name]:
                _add_reports(kind, found[kind.name])
    _mark_reuploads(found[ITEM.name])
    return [found[kind.name][pk] for kind, pk in places if pk in found[kind.name]]


def _reported() -> list[Place]:
    reports = Report.objects.open().values_list("item", "comment", "item__status")
    counted = reports.annotate(count=Count("pk"), first=Min("pk"))
    rows = list(counted.order_by("-count", "first")[:MOST_LISTED])
    kept = kept_ids(item_id for item_id, _, status, *_ in rows if status == Status.MERGED)
    shown = set(Item.objects.published().filter(pk__in=kept.values()).values_list("pk", flat=True))
    counts: Counter[Place] = Counter()
    for item_id, comment_id, _, count, _ in rows:
        if item_id not in kept or kept[item_id] in shown:
            counts[(ITEM, kept.get(item_id, item_id)) if item_id else (COMMENT, comment_id)] += (
                count
            )
    return [place for place, _ in counts.most_common()]


def _waiting(kind: ContributionKind) -> QuerySet[Any, Any]:
    """A banned member's posts stay out of the way until the ban is undone."""
    rows = kind.rows().filter(status=Status.WAITING)
    if kind is ITEM:
        rows = rows.filter(Q(kind=Kind.TEXT) | ~Q(media_file=""))
    elif kind is LINK:
        rows = rows.filter(review=Review.SUGGESTED)  # This has an index.
    author = kind.author_field
    rows = rows.filter(Q(**{f"{author}__is_active": True}) | Q(**{author: None}))
    return rows.order_by("pk").values_list("pk", "created")[:MOST_LISTED]


def _mark_reuploads(entries: dict[int, QueueEntry]) -> None:
    posts = (entry.contribution for entry in entries.values())
    for pk in held_back(
        [post.pk for post in posts if isinstance(post, Item) and post.thumbnail_file]
    ):
        entries[pk].was_removed_before = True


def _add_reports(kind: ContributionKind, entries: dict[int, QueueEntry]) -> None:
    under = families(entries) if kind is ITEM else {pk: pk for pk in entries}
    for report in Report.objects.filter(**{f"{kind.name}__in": list(under)}).order_by("-pk"):
        entries[under[getattr(report, f"{kind.name}_id")]].reports.append(report)
