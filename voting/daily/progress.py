"""Who has played, and on how many days in a row."""

from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import QuerySet

from members.models import SiteSettings, Visitor
from voting.daily.models import Completion

DAY = timedelta(days=1)


class Streak(NamedTuple):
    current: int
    longest: int


def has_played_today(visitor: Visitor) -> bool:
    """Whether they have finished today's five, in any language."""
    return visitor.pk is not None and completions_today().filter(visitor=visitor).exists()


def completions_today() -> QuerySet[Completion]:
    return Completion.objects.filter(edition__day=SiteSettings.current().today())


def streak_of(visitor: Visitor, today: date) -> Streak:
    """A streak is alive until a whole day has been missed."""
    played = Completion.objects.filter(visitor=visitor.pk or 0)
    runs: dict[date, int] = {}
    for day in sorted(set(played.values_list("edition__day", flat=True))):
        runs[day] = runs.get(day - DAY, 0) + 1
    return Streak(runs.get(today) or runs.get(today - DAY, 0), max(runs.values(), default=0))
