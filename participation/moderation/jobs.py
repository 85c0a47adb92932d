from participation.moderation import banning, voiding  # noqa: F401 (they declare jobs)
from participation.moderation.bursts import note_bursts
from runtime.jobs import job
from runtime.limits import MINUTE


@job(every=MINUTE)
def look_for_bursts() -> None:
    note_bursts()
