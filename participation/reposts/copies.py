"""Finds the earlier pictures that a picture is a copy of, and not just a new caption for."""

from collections.abc import Iterator, Sequence
from itertools import islice

from django.core.files.storage import default_storage
from PIL import Image

from content.media.fields import FOLDER
from content.search.documents import ITEMS_PER_QUERY
from participation.reposts.models import Picture
from participation.reposts.pictures import live_hashes, matching_pictures
from recommend.matching.picture_reposts import MOST_COMPARED, Meme, is_repost
from recommend.matching.pictures import SAME_PICTURE, Overlay, Signature


def originals_of_upload(still: Image.Image, before: int | None = None) -> dict[int, float]:
    """Their ids, each with its likeness."""
    matches = dict(islice(matching_pictures(Signature.of(still), before).items(), MOST_COMPARED))
    return _confirmed(Meme(still), matches, _memes(list(matches)))


def judge_items(ids: Sequence[int]) -> Iterator[tuple[int, dict[int, float], set[int]]]:
    """Yield each picture's id, its originals, and the others of its template that it is not."""
    for start in range(0, len(ids), ITEMS_PER_QUERY):
        pictures = Picture.objects.filter(pk__in=ids[start : start + ITEMS_PER_QUERY])
        if rows := pictures.values_list("pk", "pixels"):
            live_hashes.refresh()
        for item_id, pixels in rows:
            if found := matching_pictures(Signature(bytes(pixels)), before=item_id):
                matches = dict(islice(found.items(), MOST_COMPARED))
                memes = _memes([item_id, *matches])
                if new := memes.pop(item_id, None):
                    originals = _confirmed(new, matches, memes)
                    template = {pk for pk in memes if matches[pk].likeness >= SAME_PICTURE}
                    yield item_id, originals, template - originals.keys()


def _confirmed(new: Meme, matches: dict[int, Overlay], memes: dict[int, Meme]) -> dict[int, float]:
    return {
        pk: matches[pk].likeness
        for pk, stored in memes.items()
        if is_repost(new, stored, matches[pk])
    }


def _memes(ids: list[int]) -> dict[int, Meme]:
    rows = Picture.objects.filter(pk__in=ids).values_list(
        "pk", "pixels", "item__thumbnail_file", "item__picture_text", "item__reading__boxes"
    )
    return {
        pk: Meme(_still(file, pixels), None if boxes is None and not text else text, boxes or ())
        for pk, pixels, file, text, boxes in rows
    }


def _still(thumbnail_file: str, pixels: bytes | memoryview) -> Image.Image:
    try:
        with default_storage.open(FOLDER + thumbnail_file) as file:
            return Image.open(file).convert("L")
    except OSError:  # A lost file must not stop other people's uploads.
        return Image.fromarray(Signature(bytes(pixels)).grey)
