import time

from participation.party.models import Party
from runtime.jobs import job
from runtime.limits import DAY, HOUR


@job(every=HOUR)
def sweep_parties() -> None:
    """Delete each party a day after its last change. The votes stay with their voters."""
    for party in Party.objects.filter(changed_at__lt=time.time() - DAY):
        party.delete()
