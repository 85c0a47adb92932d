from django.core.files.storage import default_storage
from django.db.models import Q

from content.media.fields import FILE_FIELDS, FOLDER
from content.models import Item
from runtime.jobs import job


@job(attempts=10)
def sweep_files(*names: str) -> None:
    """Delete those of these files that no item points at.

    It is queued before files are stored, so whatever goes wrong after that leaves no orphan. Unlike
    a sweep of the whole store, it cannot destroy uploads if the site starts on the wrong database.
    """
    holders = Q.create([(f"{field}__in", names) for field in FILE_FIELDS], Q.OR)
    used = {name for row in Item.objects.filter(holders).values_list(*FILE_FIELDS) for name in row}
    for name in set(names) - used:
        default_storage.delete(FOLDER + name)
