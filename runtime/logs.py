import logging

from django.core.exceptions import SuspiciousOperation

from runtime.outages import is_outage

QUIET_SECONDS = 10


class BriefOutages(logging.Filter):
    """Logs outages and malformed requests as one line without a traceback, and limits repeats."""

    def __init__(self) -> None:
        super().__init__()
        self._last_told: dict[tuple[str, type], float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        if not (is_outage(error) or isinstance(error, SuspiciousOperation)):
            return True
        kind = (record.name, type(error))
        if record.created - self._last_told.get(kind, 0) < QUIET_SECONDS:
            return False
        self._last_told[kind] = record.created
        message, cause = record.getMessage(), " ".join(str(error).split())
        record.msg = message if cause in message else f"{message} ({cause})"
        record.args = record.exc_info = None
        return True
