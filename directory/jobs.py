"""Jobs that keep the classifier trained and file new items and links."""

from directory import merging, store  # noqa: F401 (it declares a job)
from directory.classifying import (
    ALL,
    NEW,
    file_by_machine,
    has_new_documents,
    has_new_vectors,
    mark_newly_encoded,
)
from directory.evaluation import measure_accuracy
from directory.models import StoredTree
from directory.search.links import index_batch, unindexed_links
from directory.training import is_training_due, update_classifier
from runtime.jobs import job


def has_filing_to_do() -> bool:
    stored = store.latest()
    if not (stored and stored.applied):
        return True
    return has_new_documents() or has_new_vectors(stored) or is_training_due()


@job(lane="filing", every=5, when=has_filing_to_do)
def keep_filing() -> None:
    """File what is new. After a training, also refile everything that the classifier filed."""
    update_classifier()
    stored = store.latest()
    if stored and has_new_vectors(stored):
        mark_newly_encoded(stored)
    if stored and not stored.applied:
        file_by_machine(ALL)
        measure_accuracy()
        StoredTree.objects.filter(pk=stored.pk).update(applied=True)
    else:
        file_by_machine(NEW)


@job(lane="filing", every=5, when=lambda: unindexed_links().exists())
def index_links() -> None:
    index_batch()
    if unindexed_links().exists():
        index_links.later()
