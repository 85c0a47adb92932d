"""Trained trees in the database, as NumPy archives cut into parts."""

import logging
import zlib
from tempfile import TemporaryFile
from typing import Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import numpy as np
from django.conf import settings
from django.db import transaction
from numpy.typing import NDArray

from directory.models import CLASSIFIER, Lesson, StoredPart, StoredTree
from recommend.classify import TopicTree
from recommend.classify.storage import from_arrays, to_arrays
from runtime import revisions
from runtime.pacing import delete_paced
from runtime.parts import cut, write_parts

WORTH_MAPPING = 2**21  # Bytes.

logger = logging.getLogger(__name__)


def latest() -> StoredTree | None:
    return StoredTree.objects.defer("item_ids").order_by("revision").last()


def publish(tree: TopicTree, stored: StoredTree) -> None:
    """Write the tree, switch every process to it, and clear away what it replaces."""
    with TemporaryFile() as file:
        with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            for name, array in to_arrays(tree).items():
                with archive.open(f"{name}.npy", "w") as member:
                    np.save(member, array, allow_pickle=False)
        file.seek(0)
        write_parts([StoredPart(revision=stored.revision, content=part) for part in cut(file)])
    with transaction.atomic():
        stored.save()
        StoredTree.objects.filter(revision__lt=stored.revision).delete()
        Lesson.objects.filter(revision__lt=stored.revision).delete()
        revisions.advance(CLASSIFIER)
    delete_paced(StoredPart.objects.filter(revision__lt=stored.revision), first=1)


def load(stored: StoredTree) -> TopicTree | None:
    """None if it is damaged or from another version; it is then dropped, and so trained anew."""
    parts = StoredPart.objects.filter(revision=stored.revision).order_by("pk")
    with TemporaryFile() as file:
        for pk in parts.values_list("pk", flat=True):  # One part in memory at a time.
            file.writelines(parts.filter(pk=pk).values_list("content", flat=True))
        file.seek(0)
        try:
            archive = np.load(file, allow_pickle=False)
            return from_arrays({name: _on_disk(archive[name]) for name in archive})
        except (BadZipFile, EOFError, KeyError, ValueError, zlib.error) as error:
            if StoredTree.objects.filter(pk=stored.pk).delete()[0]:
                logger.warning("The stored classifier will be rebuilt: %s", error)
            return None


def _on_disk(array: NDArray[Any]) -> NDArray[Any]:
    """Memory-map a large array, since classifying one text reads only a few of its rows."""
    if array.nbytes < WORTH_MAPPING:
        return array
    with TemporaryFile(dir=settings.DATA_FOLDER) as file:
        array.tofile(file)
        return np.asarray(np.memmap(file, array.dtype, "c", shape=array.shape))
