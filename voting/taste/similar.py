"""Members whose taste is like a visitor's. Only those who opted in, and never their votes."""

from typing import Any, NamedTuple

import numpy as np
from django.core.cache import cache
from django.db.models import Q, QuerySet

from members.models import Member, Visitor
from recommend.taste import TasteModel
from runtime.limits import HOUR
from voting.history import history_of
from voting.taste.predicting import taste_of
from voting.taste.publishing import versioned_taste_model

KEY = "member-tastes"
OPTED_IN = Q(choices__named_as_similar=True, void=False)
FEWEST_VOTES = 5
MOST_COMPARED = 1000
# As many as a request can work out, should the worker not have done it yet.
COMPARED_IN_A_HURRY = 20
LISTED = 10
ALIKE, VERY_ALIKE = 0.3, 0.7


class Match(NamedTuple):
    name: str
    # No finer than this, so that nobody can work out a member's vote from how it moves.
    very_alike: bool


def similar_members(visitor: Visitor) -> list[Match]:
    history, (version, model) = history_of(visitor), versioned_taste_model()
    if len(history) < FEWEST_VOTES:
        return []
    if (rows := _kept_tastes(version)) is None:
        rows = _member_tastes(model, COMPARED_IN_A_HURRY, [])
    rows = [row for row in rows if row[0] != visitor.pk]
    if not rows:
        return []
    means = np.array([mean for _, _, mean in rows])
    likeness = model.likeness(taste_of(history, model).mean, means)
    closest = {rows[place][0]: likeness[place] for place in np.argsort(-likeness)[:LISTED]}
    chosen = Visitor.objects.filter(OPTED_IN, pk__in=closest, member__is_active=True)
    names = chosen.values_list("pk", "member__username")
    matches = [Match(name, closest[pk] >= VERY_ALIKE) for pk, name in names if closest[pk] >= ALIKE]
    return sorted(matches, key=lambda match: (not match.very_alike, match.name.casefold()))


def member_tastes_are_stale() -> bool:
    version, model = versioned_taste_model()
    earlier = _kept_tastes(version)
    return _member_tastes(model, MOST_COMPARED, earlier or []) != earlier


def refresh_member_tastes() -> None:
    version, model = versioned_taste_model()
    earlier = _kept_tastes(version)
    if (rows := _member_tastes(model, MOST_COMPARED, earlier or [])) != earlier:
        cache.set(KEY, [version, rows], HOUR)


def _kept_tastes(version: int) -> list[list[Any]] | None:
    """The cached tastes, unless they are from another training, whose vectors do not compare."""
    kept_version, rows = cache.get(KEY, (None, []))
    return list(rows) if kept_version == version else None


def _opted_in() -> QuerySet[Visitor]:
    # As a subquery, so that the database starts from the members and not from every visitor.
    members = Member.objects.filter(is_active=True)
    return Visitor.objects.filter(OPTED_IN, member__in=members)


def _member_tastes(model: TasteModel, most: int, earlier: list[list[Any]]) -> list[list[Any]]:
    """[visitor, their vote revision, their mean taste] for the most active who opted in."""
    rows = []
    unchanged = {(pk, revision): mean for pk, revision, mean in earlier}
    for visitor in _opted_in().order_by("-vote_revision")[:most]:
        mean = unchanged.get((visitor.pk, visitor.vote_revision))
        if mean is None and len(history := history_of(visitor)) >= FEWEST_VOTES:
            mean = taste_of(history, model).mean.astype(float).round(2).tolist()
        if mean is not None:
            rows.append([visitor.pk, visitor.vote_revision, mean])
    return rows
