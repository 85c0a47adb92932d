"""Which workers are alive, and whether their hosts agree on the secret key."""

import os
import socket
import time

from django.core.exceptions import ImproperlyConfigured
from django.db.models import QuerySet
from django.utils.crypto import salted_hmac

from runtime.models import Heartbeat

BEAT_SECONDS = 20
SILENT_SECONDS = 45


def key_fingerprint() -> str:
    return salted_hmac("fingerprint", "", algorithm="sha256").hexdigest()[:16]


def beat() -> None:
    now = time.time()
    values = {"key_fingerprint": key_fingerprint(), "time": now}
    if not Heartbeat.objects.filter(worker=_this_worker()).update(**values):
        Heartbeat.objects.exclude(pk__in=living()).delete()
        Heartbeat.objects.create(worker=_this_worker(), **values)


def sign_off() -> None:
    Heartbeat.objects.filter(worker=_this_worker()).delete()


def living() -> QuerySet[Heartbeat]:
    """A beat far in the future dates from before the clock was set back."""
    now = time.time()
    return Heartbeat.objects.filter(time__range=(now - SILENT_SECONDS, now + SILENT_SECONDS))


def with_another_key() -> Heartbeat | None:
    return living().exclude(key_fingerprint=key_fingerprint()).first()


def refuse_another_key() -> None:
    """Refuse to start if a live worker has another secret key, which would break sessions."""
    if other := with_another_key():
        raise ImproperlyConfigured(
            f"A worker on this database ({other}) has another secret key. Give every host the "
            f"same MYFREDDY_SECRET_KEY. To change the key, stop them all first; one that was "
            f"killed counts for {SILENT_SECONDS} more seconds."
        )


def _this_worker() -> str:
    return f"{socket.gethostname()}, process {os.getpid()}"
