"""Is this a repost? Asked before an upload is posted, once it is added, and once it is read."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from django.db import transaction
from django.db.models import Q
from PIL import Image

from content.display import items_for
from content.models import Item
from content.search.documents import ITEMS_PER_QUERY, text_rows
from content.search.live import live_index
from content.search.vectors import item_meanings
from participation.reposts.copies import judge_items, originals_of_upload
from participation.reposts.models import Suspicion
from participation.reposts.pictures import remember_picture, resembles_removed
from participation.reposts.retyped import pictures_saying, retyped_items
from recommend.matching.retold import Retellings
from runtime.pacing import paced

__all__ = ["flag_reposts", "likely_originals", "remember_picture", "resembles_removed"]

MOST_ORIGINALS = 3


def likely_originals(
    title: str, body: str, still: Image.Image | None = None, *, exclude: int | None = None
) -> list[Item]:
    """Published items that this picture, or else this text, seems to repeat."""
    if still is not None:
        ids = sorted(originals_of_upload(still))
    else:
        index = live_index.get().index
        retellings = Retellings(index, text_rows(index, published_only=True))
        ids = [found.id for found in retellings.of_text(body, title)] + pictures_saying(body)
    return items_for([item_id for item_id in ids if item_id != exclude])[:MOST_ORIGINALS]


def flag_reposts(item_ids: Iterable[int]) -> dict[int, int]:
    """Show moderators those that repeat an earlier item, and return {item id: earlier id}.

    Call it after the items are committed. A pair that a moderator dismissed stays dismissed.
    """
    if not (ids := sorted(set(item_ids))):
        return {}
    # A caption that was drawn here is known to be new, and credits its original already.
    captions = Item.objects.filter(pk__range=(ids[0], ids[-1]), caption_of__isnull=False)
    others = sorted({*ids} - {*captions.values_list("pk", flat=True)})
    found = {suspicion.pk: suspicion for suspicion in (*_retold(others), *_shown_before(others))}
    # An edit may have cleared an item that was suspected before.
    suspected = Suspicion.objects.filter(pk__gte=ids[0], pk__lte=ids[-1]).values_list(
        "pk", flat=True
    )
    for batch in paced(sorted({*found, *set(ids).intersection(suspected)}), most=ITEMS_PER_QUERY):
        _record(batch, [found[item_id] for item_id in batch if item_id in found])
    return {item_id: suspicion.original_id for item_id, suspicion in found.items()}


def _retold(ids: list[int]) -> Iterator[Suspicion]:
    index = live_index.refresh().index
    texts = index.allowed(text_rows(index, published_only=False))
    retellings = Retellings(index, texts, item_meanings.get().meanings)
    for row in np.flatnonzero(texts & np.isin(index.corpus.ids, ids)).tolist():
        for original_id, cosine in retellings.of_row(row)[:1]:
            yield Suspicion(
                item_id=int(index.corpus.ids[row]), original_id=original_id, likeness=cosine
            )


def _shown_before(ids: list[int]) -> Iterator[Suspicion]:
    """The same picture or the same words. On one template, the pictures have the last word."""
    matches = dict(retyped_items(ids))
    for item_id, originals, others in judge_items(ids):
        retyped = matches.get(item_id, {})
        matches[item_id] = {pk: retyped[pk] for pk in retyped.keys() - others} | originals
    for item_id, likenesses in matches.items():
        if likenesses:
            earliest = min(likenesses)
            yield Suspicion(item_id=item_id, original_id=earliest, likeness=likenesses[earliest])


def _record(checked: Sequence[int], suspicions: list[Suspicion]) -> None:
    with transaction.atomic():
        earlier = Suspicion.objects.filter(pk__in=checked)
        dismissed = set(earlier.filter(dismissed=True).values_list("item", "original"))
        fresh = [s for s in suspicions if (s.pk, s.original_id) not in dismissed]
        outdated = earlier.filter(Q(dismissed=False) | Q(pk__in=[s.pk for s in fresh]))
        outdated.exclude(dismissed=False, likeness=None).delete()  # A moderator's own pair stays.
        # Either item may have been deleted while it was being compared.
        named = Item.objects.filter(pk__in={pk for s in fresh for pk in (s.pk, s.original_id)})
        present = set(named.values_list("pk", flat=True))
        Suspicion.objects.bulk_create(
            (s for s in fresh if {s.pk, s.original_id} <= present), ignore_conflicts=True
        )
