from content.changes import latest_revision
from content.search.encoding import encode_batch, has_encoding_to_do
from content.search.live import rebuild_index
from content.search.models import Snapshot
from runtime.jobs import job
from runtime.limits import DAY


@job(lane="models", every=DAY)
def renew_snapshot() -> None:
    """Save the index again, which keeps restarts quick and drops the words of deleted items."""
    newest = Snapshot.objects.order_by("-revision").first()
    if newest and newest.revision != latest_revision():
        rebuild_index()


@job(lane="models")
def save_snapshot() -> None:
    rebuild_index()


@job(lane="reading", every=5, when=has_encoding_to_do)
def encode_items() -> None:
    if has_encoding_to_do():
        encode_batch()
        encode_items.later()
