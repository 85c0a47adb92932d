"""Training every predictor on the site's votes, and knowing when it is due."""

import logging
import time
from datetime import timedelta

from django.db.models import Count, Sum
from django.utils import timezone

from content.changes import latest_revision
from content.models import Item
from content.search.vectors import item_meanings
from directory.models import FILINGS
from recommend.taste import PREDICTORS, NaiveBayes, NearestVisitor, Predictor
from recommend.taste.schedule import is_stale
from runtime import revisions
from runtime.limits import HOUR, MINUTE
from voting.taste.methods import predictors
from voting.taste.models import TasteSettings, Training
from voting.taste.publishing import publish, training_in_service
from voting.taste.reading import read_community
from voting.weighing import weigh_visitors

# Small changes wait this long, and longer where training would take over a hundredth of the time.
SHORTEST_REST, LONGEST_REST = MINUTE, HOUR
REST_PER_SECOND = 100

logger = logging.getLogger(__name__)


def make_predictor(kind: type[Predictor]) -> Predictor:
    """With the admin's settings."""
    settings = TasteSettings.current()
    if kind in PREDICTORS and issubclass(kind, NaiveBayes):
        return kind(settings.maturity)
    if kind in PREDICTORS and issubclass(kind, NearestVisitor):
        return kind(settings.visitors_compared, settings.common_items, settings.neighbours)
    return kind()


def is_per_visitor(kind: type[Predictor]) -> bool:
    return kind in PREDICTORS and issubclass(kind, NaiveBayes)


def retrain() -> str:
    """Train and publish. Returns a report, which also names any plug-in that failed."""
    weigh_visitors()
    started, training = time.monotonic(), _as_of_now()
    items, votes = read_community()
    saved, failures = {}, []
    for name, kind in predictors().items():
        if is_per_visitor(kind):
            continue
        try:
            predictor = make_predictor(kind)
            predictor.fit(items, votes)
            saved[name] = predictor.to_bytes()
        except Exception as error:
            if kind in PREDICTORS:
                raise
            failures.append(f"The plug-in {name} failed and was left out: {error!r}")
            logger.warning(failures[-1])
    training.seconds = time.monotonic() - started
    publish(training, saved)
    report = (
        f"Learned from {len(votes):,} votes on {len(items):,} items in {training.seconds:.1f} s."
    )
    return "\n".join([report, *failures])


def is_due() -> bool:
    last, now = training_in_service(), _as_of_now()
    if last is None:
        return now.size > 0
    if last.recipe != now.recipe or is_stale(last.size, abs(now.size - last.size)):
        return True
    rest = timedelta(seconds=min(max(SHORTEST_REST, REST_PER_SECOND * last.seconds), LONGEST_REST))
    return last.state != now.state and abs(timezone.now() - last.started) > rest


def _as_of_now() -> Training:
    settings = TasteSettings.current()
    matching = settings.visitors_compared, settings.common_items, settings.neighbours
    totals = Item.objects.aggregate(
        items=Count("pk"),
        votes=Sum("vote_count", default=0),
        weighted=Sum("weighted_sum", default=0),
    )
    changes = latest_revision(), revisions.current()[FILINGS], item_meanings.get().revision
    return Training(
        size=totals["items"] + totals["votes"],
        recipe=f"{list(predictors())} {matching}",
        state=f"{totals} {changes}",
    )
