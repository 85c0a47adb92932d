from django.db.models import QuerySet

from content.search.documents import ITEMS_PER_QUERY
from content.search.models import EncoderSettings, ItemVector
from content.search.vectors import item_meanings
from participation.reposts.check import flag_reposts
from runtime.jobs import job


def _unchecked() -> QuerySet[ItemVector]:
    """None until the encoder has been through all the items, and so knows every original."""
    if not EncoderSettings.current().enabled:
        return ItemVector.objects.none()
    return ItemVector.objects.filter(checked=False, revision__lte=item_meanings.get().revision)


@job(lane="reading", every=5, when=lambda: _unchecked().exists())
def check_by_meaning() -> None:
    """Judge newly encoded items as reposts again."""
    unchecked = _unchecked()
    if ids := list(unchecked.order_by("pk").values_list("pk", flat=True)[:ITEMS_PER_QUERY]):
        flag_reposts(ids)
        unchecked.filter(pk__in=ids).update(checked=True)
        check_by_meaning.later()
