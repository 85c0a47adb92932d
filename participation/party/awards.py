"""The end of a game: who earned which award, from its revealed rounds alone."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean
from typing import NamedTuple, TypeVar

from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from participation.party.models import Answer, Caption, Guest, Phase
from participation.party.room import Room

# Fewer votes than this say nothing about a player or a pair.
FEWEST_VOTES = 2
# An award that more would share is no award.
MOST_WINNERS = 3
# A pair whose votes differ by no more than this on average is alike.
ALIKE = 2

Key = TypeVar("Key")
# Each player's votes, by round id.
Votes = Mapping[Guest, Mapping[int, int]]


class Award(NamedTuple):
    title: str
    face: str
    winners: list[Guest]
    reason: str


@dataclass
class Record:
    votes: Votes
    exact_guesses: Counter[Guest]
    caption_wins: Counter[Guest]
    # The room's average in each round, and the round's item.
    averages: dict[int, float]
    item_ids: dict[int, int | None]

    def closest_to(self, player: Guest) -> Guest | None:
        gaps = {b if a == player else a: gap for (a, b), gap in _gaps(self.votes, player).items()}
        return min(gaps, key=gaps.__getitem__, default=None)


def record_of(room: Room) -> Record:
    rounds = room.party.rounds.filter(game=room.party.game, phase=Phase.REVEALED).in_bulk()
    rows = Answer.objects.filter(round__in=list(rounds), visitor__in=list(room.guests))
    columns = rows.values_list("round", "visitor", "value", "guess")
    answers = [(at, pk, value, guess) for at, pk, value, guess in columns if value]
    votes: dict[Guest, dict[int, int]] = defaultdict(dict)
    values, in_spotlight = defaultdict(list), {}
    for round_id, visitor_id, value, _guess in answers:
        player = room.guests[visitor_id]
        votes[player][round_id] = value
        values[round_id].append(value)
        if player.pk == rounds[round_id].spotlight_id:
            in_spotlight[round_id] = value
    exact = (pk for at, pk, _value, guess in answers if guess and guess == in_spotlight.get(at))
    winners = Caption.objects.filter(round__in=list(rounds), has_won=True)
    authors = winners.filter(visitor__in=list(room.guests)).values_list("visitor", flat=True)
    return Record(
        {player: own for player, own in votes.items() if len(own) >= FEWEST_VOTES},
        Counter(room.guests[pk] for pk in exact),
        Counter(room.guests[pk] for pk in authors),
        {round_id: fmean(each) for round_id, each in values.items()},
        {pk: each.item_id for pk, each in rounds.items()},
    )


def awards_of(record: Record) -> list[Award]:
    awards = [*_for_skill(record), *_for_taste(record), *_for_pairs(record.votes)]
    return [award for award in awards if len(award.winners) <= MOST_WINNERS]


def _for_skill(record: Record) -> Iterator[Award]:
    for winners, wins in _extreme(record.caption_wins, max, alone=True):
        reason = ngettext("%(count)d winning caption", "%(count)d winning captions", int(wins))
        yield Award(_("Golden pen"), "comedian", winners, reason % {"count": wins})
    for winners, hits in _extreme(record.exact_guesses, max, alone=True):
        reason = ngettext("%(count)d exact guess", "%(count)d exact guesses", int(hits))
        yield Award(_("Mind reader"), "fortune-teller", winners, reason % {"count": hits})


def _for_taste(record: Record) -> Iterator[Award]:
    votes = record.votes
    means = {player: fmean(own.values()) for player, own in votes.items()}
    on_average = _("Gave %(number)s on average")
    for winners, mean in _extreme(means, max):
        yield Award(_("Easiest laugh"), "howling", winners, _with_number(on_average, mean))
    for winners, mean in _extreme(means, min):
        yield Award(_("Toughest critic"), "unimpressed", winners, _with_number(on_average, mean))

    distances = {
        player: fmean(abs(value - record.averages[at]) for at, value in own.items())
        for player, own in votes.items()
    }
    from_room = _("Voted %(number)s away from the room, on average")
    for winners, distance in _extreme(distances, min):
        yield Award(_("Voice of the room"), "bullseye", winners, _with_number(from_room, distance))
    for winners, distance in _extreme(distances, max):
        yield Award(_("Rebel"), "devil", winners, _with_number(from_room, distance))

    ranges = {player: max(own.values()) - min(own.values()) for player, own in votes.items()}
    for winners, width in _extreme(ranges, max):
        reason = _("Highest vote %(number)d above the lowest") % {"number": width}
        yield Award(_("Roller coaster"), "dizzy", winners, reason)


def _for_pairs(votes: Votes) -> Iterator[Award]:
    if not (gaps := _gaps(votes)):
        return
    apart = _("Voted %(number)s apart, on average")
    closest, furthest = min(gaps, key=gaps.__getitem__), max(gaps, key=gaps.__getitem__)
    if gaps[closest] <= ALIKE:
        yield Award(_("Soulmates"), "in-love", [*closest], _with_number(apart, gaps[closest]))
    if gaps[furthest] > ALIKE:
        yield Award(_("Cat and dog"), "fuming", [*furthest], _with_number(apart, gaps[furthest]))


def _gaps(votes: Votes, including: Guest | None = None) -> dict[tuple[Guest, Guest], float]:
    """The mean difference between two players' votes, for each pair that has enough in common."""
    gaps = {}
    for (one, ones), (other, others) in combinations(votes.items(), 2):
        shared = ones.keys() & others.keys()
        if len(shared) >= FEWEST_VOTES and including in (None, one, other):
            gaps[one, other] = sum(abs(ones[at] - others[at]) for at in shared) / len(shared)
    return gaps


def _extreme(
    measures: Mapping[Key, float], choose: Callable[..., float], *, alone: bool = False
) -> Iterator[tuple[list[Key], float]]:
    """Those with the highest or lowest measure, once. Unless `alone`, someone must be beaten."""
    rounded = {key: round(measure, 6) for key, measure in measures.items()}
    if len(set(rounded.values())) > (0 if alone else 1):
        best = choose(rounded.values())
        yield [key for key, measure in rounded.items() if measure == best], best


def _with_number(message: str, number: float) -> str:
    return message % {"number": floatformat(number, 1)}
