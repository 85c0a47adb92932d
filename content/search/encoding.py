"""Runs the sentence encoder over new and edited items. Not for web processes."""

import logging
from collections.abc import Sequence
from datetime import timedelta
from hashlib import sha256
from pathlib import Path
from zlib import crc32

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from content.changes import changed_since, latest_revision
from content.model_lock import one_model_at_a_time
from content.models import TEXT_FIELDS, Item
from content.search.documents import INDEXED, ITEMS_PER_QUERY
from content.search.models import VECTORS, EncoderSettings, EncoderState, ItemVector, PhraseVector
from content.search.vectors import as_vectors
from recommend.encoder.process import Encoded, EncoderError, encode
from recommend.matching.meanings import Vectors
from runtime import revisions
from runtime.pacing import delete_paced, paced

# Loading the model takes as long as reading a hundred items.
BATCH = 500
TRY_AGAIN_AFTER = timedelta(hours=1)

logger = logging.getLogger(__name__)


def has_encoding_to_do() -> bool:
    if not EncoderSettings.current().enabled:
        return False
    state = EncoderState.stored()
    if state.tried is None:
        return True
    if state.problem:
        return abs(timezone.now() - state.tried) > TRY_AGAIN_AFTER
    return not state.ready or state.items_revision != latest_revision()


def unencoded_items() -> QuerySet[Item]:
    return Item.objects.filter(status__in=INDEXED, vector=None)


def encode_batch() -> None:
    """The newest come first, so that an upload does not wait behind a large import."""
    state, _ = EncoderState.objects.get_or_create(pk=EncoderState.stored().pk)
    edited, items_revision = changed_since(state.items_revision)
    _drop_outdated(edited)
    items = list(unencoded_items().only(*TEXT_FIELDS).order_by("-pk")[:BATCH])
    if items or state.problem or not state.tried:
        if not (encoded := _run([_text(item) for item in items])):
            return
        for some in paced(list(zip(items, encoded.vectors, strict=True)), most=ITEMS_PER_QUERY):
            _store(some, encoded.checksum)
    if not unencoded_items().exists():
        with transaction.atomic():
            EncoderState.objects.update(items_revision=items_revision)
            if EncoderState.objects.filter(ready=False).update(ready=True):
                revisions.advance(VECTORS)


def phrase_vectors(texts: Sequence[str], checksum: str) -> Vectors | None:
    """A row for each text, by the model with that checksum. None if that cannot be run now."""
    keys = [sha256(f"{checksum} {text}".encode()).hexdigest() for text in texts]
    known = PhraseVector.objects.in_bulk(keys)
    if missing := {key: text for key, text in zip(keys, texts, strict=True) if key not in known}:
        encoded = _run(list(missing.values()))
        if not encoded or encoded.checksum != checksum:
            return None
        pairs = zip(missing, encoded.vectors, strict=True)
        added = {key: PhraseVector(key=key, vector=vector.tobytes()) for key, vector in pairs}
        PhraseVector.objects.bulk_create(added.values(), ignore_conflicts=True)
        known |= added
    return as_vectors([known[key].vector for key in keys])


def _run(texts: list[str]) -> Encoded | None:
    """Run the model and note how that went. Vectors of any other model are deleted."""
    model, encoded, problem = EncoderSettings.current().model, None, ""
    try:
        with one_model_at_a_time():
            encoded = encode(model, texts, Path(settings.DATA_FOLDER, "encoders"))
    except EncoderError as error:
        problem = str(error)
        logger.warning("The sentence encoder is off: %s", problem)
    if encoded and encoded.checksum != EncoderState.stored().checksum:
        _start_afresh(encoded.checksum)
    with transaction.atomic():
        # If the admin has chosen another model meanwhile, that one is still to be tried.
        if EncoderSettings.objects.select_for_update().filter(model=model):
            EncoderState.objects.update(tried=timezone.now(), problem=problem)
            revisions.advance(VECTORS)
    return encoded


def _start_afresh(checksum: str) -> None:
    with transaction.atomic():
        EncoderState.objects.update(ready=False, checksum="")
        revisions.advance(VECTORS)
    delete_paced(ItemVector.objects.all())
    delete_paced(PhraseVector.objects.all())
    EncoderState.objects.update(checksum=checksum)


def _drop_outdated(item_ids: list[int]) -> None:
    for start in range(0, len(item_ids), ITEMS_PER_QUERY):
        encoded = Item.objects.filter(pk__in=item_ids[start : start + ITEMS_PER_QUERY])
        encoded = encoded.exclude(vector=None).select_related("vector")
        outdated = [
            item.pk
            for item in encoded.only(*TEXT_FIELDS, "vector__text_checksum")
            if item.vector.text_checksum != _text_checksum(item)
        ]
        ItemVector.objects.filter(pk__in=outdated).delete()


@transaction.atomic
def _store(pairs: Sequence[tuple[Item, Vectors]], checksum: str) -> None:
    # Another host may have changed the model meanwhile, and an item may have been deleted.
    if not EncoderState.objects.select_for_update().filter(checksum=checksum):
        return
    items = Item.objects.filter(pk__in=[item.pk for item, _ in pairs])
    present = set(items.values_list("pk", flat=True))
    revision = revisions.advance(VECTORS)
    rows = [
        ItemVector(
            item_id=item.pk,
            vector=vector.tobytes() if _text(item).strip() else b"",
            text_checksum=_text_checksum(item),
            revision=revision,
        )
        for item, vector in pairs
        if item.pk in present
    ]
    ItemVector.objects.bulk_create(rows, ignore_conflicts=True)


def _text(item: Item) -> str:
    return item.content if item.title_opens_body else item.text


def _text_checksum(item: Item) -> int:
    return crc32(_text(item).encode())
