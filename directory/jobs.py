"""The worker's part: it keeps the classifier trained and files whatever is new."""

from directory import merging, store  # noqa: F401 (it declares a job)
from directory.classifying import ALL, NEW, file_by_machine
from directory.evaluation import measure_accuracy
from directory.models import StoredTree
from directory.training import update_classifier
from runtime.jobs import job


@job(lane="filing", every=5)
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
