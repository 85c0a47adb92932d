"""Keeping pictures' signatures, and finding those that a new picture matches."""

from collections.abc import Collection, Iterable

from django.db import transaction
from PIL import Image

from content.changes import ITEMS, announce, changed_since, latest_revision
from content.search.documents import INDEXED, ITEMS_PER_QUERY
from participation.reposts.models import Picture, RemovedPicture
from recommend.matching.picture_hashes import HashIndex
from recommend.matching.pictures import (
    CANDIDATES,
    PERHAPS_SAME,
    SAME_PICTURE,
    Overlay,
    Signature,
    overlay,
)
from runtime import revisions
from runtime.local_caches import LocalCache

REMOVED_PICTURES = "removed pictures"


def remember_picture(item_id: int, still: Image.Image) -> None:
    """Store its signature. Call it when an item's picture is stored or replaced."""
    signature = Signature.of(still)
    with transaction.atomic():
        Picture.objects.bulk_create(
            [Picture(item_id=item_id, pixels=signature.pixels, hashes=signature.hashes)],
            update_conflicts=True,
            update_fields=["pixels", "hashes"],
            unique_fields=["item"],
        )
        announce([item_id])


def mark_removed(item_ids: Collection[int], removed: bool = True) -> None:
    """Remember these items' pictures as removed, or with False forget that."""
    with transaction.atomic():
        RemovedPicture.objects.filter(item__in=item_ids).delete()
        if removed:
            RemovedPicture.objects.bulk_create(
                RemovedPicture(item_id=picture.pk, pixels=picture.pixels, hashes=picture.hashes)
                for picture in Picture.objects.filter(pk__in=item_ids)
            )
        revisions.advance(REMOVED_PICTURES)


def resembles_removed(still: Image.Image) -> bool:
    """With whatever caption, since it may be the picture that was objected to."""
    hashes = _removed_hashes.get()
    matches = _confirm(Signature.of(still), hashes, RemovedPicture) if len(hashes.ids) else {}
    return any(match.likeness >= SAME_PICTURE for match in matches.values())


def matching_pictures(signature: Signature, before: int | None = None) -> dict[int, Overlay]:
    """The items that may show this picture, with whatever caption. The most alike come first."""
    return _confirm(signature, live_hashes.get()[0], Picture, before)


def _confirm(
    new: Signature,
    hashes: HashIndex,
    model: type[Picture | RemovedPicture],
    before: int | None = None,
) -> dict[int, Overlay]:
    candidates = {found.id: found for found in hashes.candidates(new.grey, CANDIDATES, before)}
    stored = model.objects.filter(pk__in=candidates).values_list("pk", "pixels")
    found = [(pk, overlay(new, Signature(bytes(pixels)), candidates[pk])) for pk, pixels in stored]
    found.sort(key=lambda match: (-match[1].likeness, match[0]))
    return {pk: match for pk, match in found if match.likeness >= PERHAPS_SAME}


def _follow(previous: tuple[HashIndex, int] | None) -> tuple[HashIndex, int]:
    shown = Picture.objects.filter(item__status__in=INDEXED).values_list("pk", "hashes")
    revision = latest_revision()
    if previous is not None and previous[1] <= revision:
        ids, revision = changed_since(previous[1])
        if len(ids) <= ITEMS_PER_QUERY:
            return previous[0].updated(_by_id(shown.filter(pk__in=ids)), ids), revision
    return HashIndex().updated(_by_id(shown)), revision


def _by_id(rows: Iterable[tuple[int, bytes | memoryview]]) -> dict[int, bytes]:
    return {pk: bytes(hashes) for pk, hashes in rows}


live_hashes: LocalCache[tuple[HashIndex, int]] = LocalCache(_follow, follows=ITEMS)
_removed_hashes: LocalCache[HashIndex] = LocalCache(
    lambda _: HashIndex().updated(_by_id(RemovedPicture.objects.values_list("pk", "hashes"))),
    follows=REMOVED_PICTURES,
)
