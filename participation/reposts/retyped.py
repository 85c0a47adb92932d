"""Finds the same words in two pictures, or in a picture and a text."""

from collections.abc import Iterator, Sequence

from content.models import Item, Kind
from content.search.documents import ITEMS_PER_QUERY, text_rows
from content.search.live import live_index
from recommend.matching.retold import Retellings
from recommend.matching.same_words import overlap


def pictures_saying(text: str) -> list[int]:
    """The pictures and videos that show this text, earliest first."""
    index = live_index.get().index
    pictures = Retellings(index, ~text_rows(index, published_only=False))
    return sorted(_same(text, _wordings(pictures.sharing_words(text))))


def retyped_items(ids: Sequence[int]) -> Iterator[tuple[int, dict[int, float]]]:
    """Yield each item's id with the earlier items that have its words, and their likeness."""
    index = live_index.refresh().index
    is_picture = ~text_rows(index, published_only=False)
    if not is_picture.any():
        return
    pictures, everything = Retellings(index, is_picture), Retellings(index)
    for start in range(0, len(ids), ITEMS_PER_QUERY):
        wordings = _wordings(ids[start : start + ITEMS_PER_QUERY])
        candidates = {
            pk: (pictures if kind == Kind.TEXT else everything).sharing_words(text, before=pk)
            for pk, (kind, text) in wordings.items()
        }
        known = _wordings(list({pk for found in candidates.values() for pk in found}))
        for pk, found in candidates.items():
            yield (
                pk,
                _same(wordings[pk][1], {other: known[other] for other in known.keys() & found}),
            )


def later_texts(picture_ids: Sequence[int]) -> set[int]:
    """The texts that repeat these pictures, and may have been posted before they were read."""
    index = live_index.refresh().index
    texts = Retellings(index, text_rows(index, published_only=False))
    return {
        found
        for pk, (_, text) in _wordings(picture_ids).items()
        for found in _same(text, _wordings([n for n in texts.sharing_words(text) if n > pk]))
    }


def _same(text: str, others: dict[int, tuple[str, str]]) -> dict[int, float]:
    overlaps = {pk: overlap(text, other) for pk, (_, other) in others.items()}
    return {pk: found.likeness for pk, found in overlaps.items() if found.is_same_joke}


def _wordings(ids: Sequence[int]) -> dict[int, tuple[str, str]]:
    """Each item's kind and its joke: a text's body, or what a picture says."""
    rows = Item.objects.filter(pk__in=ids).values_list("pk", "kind", "body", "picture_text")
    return {
        pk: (kind, text)
        for pk, kind, body, read in rows
        if (text := body if kind == Kind.TEXT else read)
    }
