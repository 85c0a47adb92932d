from content.changes import latest_revision
from content.search.live import rebuild_index
from content.search.models import Snapshot
from runtime.jobs import job
from runtime.limits import DAY


@job(lane="models", every=DAY)
def renew_snapshot() -> None:
    """Keeps restarts quick, and takes the words of deleted items off the disk."""
    newest = Snapshot.objects.order_by("-revision").first()
    if newest and newest.revision != latest_revision():
        rebuild_index()
