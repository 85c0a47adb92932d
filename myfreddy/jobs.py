import time

from myfreddy.models import CacheEntry
from runtime.jobs import job
from runtime.limits import MINUTE
from runtime.pacing import delete_paced


@job(every=5 * MINUTE)
def sweep_cache() -> None:
    delete_paced(CacheEntry.objects.filter(expires_at__lte=time.time()))
