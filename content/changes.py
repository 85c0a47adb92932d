"""The log of changed items, which lets each process update its indexes without a rebuild."""

from collections.abc import Iterable

from django.db import models, transaction

from runtime import revisions
from runtime.local_caches import LocalCache
from runtime.queries import execute

ITEMS = "items"
SUBJECTS = "subjects"
ROWS_PER_STATEMENT = 5000


class ItemChange(models.Model):
    """When an item was last added, edited or deleted. It outlives the item."""

    item_id = models.BigIntegerField(primary_key=True)
    revision = models.BigIntegerField(db_index=True)

    def __str__(self) -> str:
        return f"Item {self.item_id} at revision {self.revision}"


def announce(item_ids: Iterable[int]) -> None:
    """Log that these items were added, edited or deleted. Call it last in the transaction.

    Votes need no call.
    """
    ids = sorted(set(item_ids))
    if not ids:
        return
    with transaction.atomic(savepoint=False):
        revision = revisions.advance(ITEMS)
        for start in range(0, len(ids), ROWS_PER_STATEMENT):
            some = ids[start : start + ROWS_PER_STATEMENT]
            execute(
                "INSERT INTO content_itemchange (item_id, revision) VALUES "
                + ", ".join([f"(%s, {revision})"] * len(some))
                + " ON CONFLICT (item_id) DO UPDATE SET revision = excluded.revision",
                some,
            )


def latest_revision() -> int:
    """The items' revision. Read it before loading them, and later pass it to `changed_since`."""
    return revisions.current()[ITEMS]


def changed_since(revision: int) -> tuple[list[int], int]:
    """The items that changed or went away after `revision`, and the revision to ask with next."""
    rows = ItemChange.objects.filter(revision__gt=revision).values_list("item_id", "revision")
    return [item_id for item_id, _ in rows], max((number for _, number in rows), default=revision)


def has_ever_had_an_item() -> bool:
    return ItemChange.objects.exists()


# `latest_revision` without a query, for the keys of caches.
items_revision: LocalCache[int] = LocalCache(lambda _: latest_revision(), follows=ITEMS)
