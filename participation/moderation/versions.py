"""What a moderator's page showed of a post. Its forms send this back, as `seen`."""

import hashlib
from collections.abc import Iterable
from typing import NamedTuple

from participation.moderation.contributions import Contribution, words_of
from participation.moderation.models import Report


class Version(NamedTuple):
    """Three digests, so that a refusal can say which has changed."""

    words: str
    decisions: str
    reports: str

    @classmethod
    def of(cls, contribution: Contribution, reports: Iterable[Report] = ()) -> "Version":
        reports = list(reports)
        settlements = sorted({report.settled_by_id for report in reports if report.settled_by_id})
        unsettled = sorted((r.pk, r.reason, r.note) for r in reports if not r.settled_by_id)
        return cls(
            _digest(words_of(contribution)),
            _digest(str(contribution.status), getattr(contribution, "mature", None), settlements),
            _digest(unsettled),
        )

    @classmethod
    def parse(cls, seen: str) -> "Version":
        return cls(*[*seen.split("."), "", ""][:3])

    def __str__(self) -> str:
        return ".".join(self)


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]
