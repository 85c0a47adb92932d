import time

from participation.moderation import banning, voiding  # noqa: F401 (they declare jobs)
from participation.moderation.bursts import note_bursts
from runtime.jobs import job
from runtime.limits import MINUTE
from voting.models import Vote


def has_new_votes() -> bool:
    newest = Vote.objects.order_by("pk").values_list("time", flat=True).last()
    return newest is not None and newest > time.time() - 2 * MINUTE


@job(every=MINUTE, when=has_new_votes)
def look_for_bursts() -> None:
    note_bursts()
