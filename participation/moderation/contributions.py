"""What items, comments and links have in common for moderators."""

from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from content.comments.counting import lock_threads
from content.comments.models import Comment
from content.models import Item, Status
from directory.listing import note_change
from directory.models import FiledBy, Link, LinkStatus, Review
from participation.reposts.pictures import mark_removed

Contribution = Item | Comment | Link
Columns = dict[str, Any]


@dataclass(frozen=True, eq=False)
class ContributionKind:
    name: str  # Also the field of an `Action` or a `Report` that points at one.
    model: type[Contribution]
    author_field: str
    wording: tuple[str, ...]
    approved: Columns
    removed: Columns

    def rows(self) -> QuerySet[Any]:
        return self.model._default_manager.all()

    def standing(self) -> list[str]:
        """The statuses from which one can be removed."""
        return [Status.WAITING, self.approved["status"]]


PUBLISHED, REMOVED = {"status": Status.PUBLISHED}, {"status": Status.REMOVED}
ITEM = ContributionKind(
    "item",
    Item,
    "uploader",
    ("title", "body", "description", "source", "picture_text"),
    PUBLISHED,
    REMOVED,
)
COMMENT = ContributionKind("comment", Comment, "author", ("text",), PUBLISHED, REMOVED)
LINK = ContributionKind(
    "link",
    Link,
    "suggested_by",
    ("url",),
    approved={"status": LinkStatus.LISTED, "review": Review.UNCHECKED},
    # As when an editor hides it, which keeps the spider from listing it again.
    removed={
        "status": LinkStatus.HIDDEN,
        "review": Review.NONE,
        "filed_by": FiledBy.EDITOR,
        "topic_id": None,
        "second_topic_id": None,
    },
)
KINDS = (ITEM, COMMENT, LINK)


def kind_of(contribution: Contribution) -> ContributionKind:
    return next(kind for kind in KINDS if isinstance(contribution, kind.model))


def author_id_of(contribution: Contribution) -> int | None:
    author_id: int | None = getattr(contribution, f"{kind_of(contribution).author_field}_id")
    return author_id


def words_of(contribution: Contribution) -> str:
    """All that its author can edit."""
    parts = (getattr(contribution, name) for name in kind_of(contribution).wording)
    return "\n".join(filter(None, parts))


def locked(contribution: Contribution) -> Contribution | None:
    """Its current row, locked until the transaction ends. None if it has been deleted."""
    if isinstance(contribution, Comment):
        lock_threads(contribution.item_id)
    rows = kind_of(contribution).rows().select_for_update(no_key=True)
    return rows.filter(pk=contribution.pk).first()


def write(contribution: Contribution, columns: Columns) -> None:
    was_removed = contribution.status == Status.REMOVED
    for name, value in columns.items():
        setattr(contribution, name, value)
    contribution.save(update_fields=list(columns))
    if isinstance(contribution, Link):
        note_change([contribution])
    elif isinstance(contribution, Item) and was_removed != (contribution.status == Status.REMOVED):
        mark_removed([contribution.pk], not was_removed)
