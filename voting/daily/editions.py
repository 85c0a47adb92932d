"""Drawing the day's five, which happens when the first visitor starts to play."""

from datetime import date

import numpy as np
from django.db import IntegrityError, transaction
from django.db.models import Max
from numpy.typing import NDArray

from agent.conditions import SMALLEST_CROWD
from content.display import items_for
from content.merges import kept_ids
from content.models import Item
from content.subjects import all_subjects, preferred_subjects
from members.preferences import DEFAULTS, Preferences
from recommend.taste.blind_guess import guess_averages
from voting.daily.models import ROUNDS, Edition, Question
from voting.daily.scoring import nearest_guess
from voting.item_pools import ALL_SUBJECTS, ItemPool, pool_of
from voting.taste.reading import as_items

# Freddy learns from this many other items, which bounds the first player's wait.
MOST_STUDIED = 1000


def languages_for(preferences: Preferences, spoken: str) -> list[str]:
    """The languages that have something for this visitor to play, the most suitable first."""
    sizes: dict[str, int] = {}
    for subject in preferred_subjects(preferences):
        if size := int(pool_of(subject.pk).visible_mask(DEFAULTS).sum()):
            sizes[subject.language] = sizes.get(subject.language, 0) + size
    return sorted(sizes, key=lambda code: (-min(sizes[code], ROUNDS), code != spoken, -sizes[code]))


def edition_of(day: date, language: str) -> Edition | None:
    """Draws it if nobody has. It is None while the language has no items."""
    stored = Edition.objects.filter(day=day, language=language)
    if edition := stored.first():
        return edition
    pool = pool_of(ALL_SUBJECTS, fresh=True)
    if not (items := items_for(_draw(pool, language), DEFAULTS)):
        return None
    guesses = _freddys_guesses(pool, items)
    try:
        with transaction.atomic():
            edition = Edition.objects.create(day=day, language=language)
            Question.objects.bulk_create(
                Question(edition=edition, position=position, item=item, freddys_guess=guess)
                for position, (item, guess) in enumerate(zip(items, guesses, strict=True), 1)
            )
    except IntegrityError:
        # Another request drew first, or an item has just been deleted.
        return edition_of(day, language)
    return edition


def _draw(pool: ItemPool, language: str) -> list[int]:
    """Unused items first and then the longest unused. Among equals, those that have a crowd."""
    subject_ids = frozenset(each.pk for each in all_subjects() if each.language == language)
    [candidates] = (pool.visible_mask(DEFAULTS) & pool.in_subjects(subject_ids)).nonzero()
    chance = np.random.default_rng()
    # One more than a crowd, since the player's own vote is left out of it.
    shortfall = np.maximum(SMALLEST_CROWD + 1 - pool.vote_counts, 0)
    keys = chance.random(len(candidates)), shortfall[candidates], _last_used(pool)[candidates]
    drawn = chance.permutation(candidates[np.lexsort(keys)[:ROUNDS]])
    return [int(pk) for pk in pool.ids[drawn]]


def _last_used(pool: ItemPool) -> NDArray[np.int64]:
    """For each item, the ordinal of the last day that had it or a repost of it, or 0."""
    used = Question.objects.exclude(item=None).values_list("item").annotate(day=Max("edition__day"))
    days = dict(used.order_by())
    kept = kept_ids(days)
    positions, found = pool.locate([kept[item_id] for item_id in days])
    last_used = np.zeros(len(pool), np.int64)
    ordinals = np.array([day.toordinal() for day in days.values()], np.int64)
    np.maximum.at(last_used, positions, ordinals[found])
    return last_used


def _freddys_guesses(pool: ItemPool, items: list[Item]) -> list[float]:
    """From the votes on other items only. The taste model would not do: it has seen these."""
    [others] = (~np.isin(pool.ids, [item.pk for item in items])).nonzero()
    most_voted = others[np.argsort(-pool.weights[others], kind="stable")[:MOST_STUDIED]]
    studied = [item for item in items_for(pool.ids[most_voted].tolist()) if item.weight_sum]
    return [nearest_guess(guess) for guess in guess_averages(as_items(studied), as_items(items))]
