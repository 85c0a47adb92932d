"""The worker's part: it keeps the classifier trained and files whatever is new."""

from directory import merging, store  # noqa: F401 (it declares a job)
from directory.classifying import ALL, NEW, file_by_machine, has_new_documents
from directory.evaluation import measure_accuracy
from directory.models import StoredTree
from directory.training import is_training_due, update_classifier
from runtime.jobs import job


def has_filing_to_do() -> bool:
    stored = store.latest()
    return not (stored and stored.applied) or has_new_documents() or is_training_due()


@job(lane="filing", every=5, when=has_filing_to_do)
def keep_filing() -> None:
    """After each training, whoever ran it, the machine thinks again about all that it filed."""
    update_classifier()
    stored = store.latest()
    if stored and not stored.applied:
        file_by_machine(ALL)
        measure_accuracy()
        StoredTree.objects.filter(pk=stored.pk).update(applied=True)
    else:
        file_by_machine(NEW)
