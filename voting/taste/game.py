"""“Predict my vote”: Freddy seals a guess, the visitor votes, and he keeps the score."""

from dataclasses import dataclass
from typing import Any

from django.core.cache import cache

from content.models import Item
from members.models import Visitor
from recommend.taste import NaiveBayes, Neighbours
from runtime.limits import HOUR
from voting.taste.models import NEAR, Guess
from voting.taste.predicting import predict
from voting.taste.publishing import published
from voting.taste.reading import as_items, votes_of

Sealed = dict[str, Any]


@dataclass(frozen=True)
class Score:
    rounds: int
    freddy: int
    exact: int

    @property
    def visitor(self) -> int:
        return self.rounds - self.freddy


def seal(visitor: Visitor, item: Item) -> None:
    """Make and store Freddy's guess before the vote.

    Nothing is stored for someone without votes, such as a crawler: `unseal` repeats the guess.
    """
    if visitor.vote_revision:
        cache.set(_key(visitor, item), _guess(visitor, item), HOUR)


def unseal(visitor: Visitor, item: Item) -> Sealed:
    """The guess that `seal` made. Call it before the vote is cast."""
    sealed: Sealed = cache.get(_key(visitor, item)) or _guess(visitor, item)
    return sealed


def record(visitor: Visitor, item: Item, value: int, sealed: Sealed) -> None:
    """A round is scored once, even if its vote is withdrawn and cast again."""
    guess = Guess(visitor=visitor, item=item, value=value, guess=sealed["guess"], sealed=sealed)
    Guess.objects.bulk_create([guess], ignore_conflicts=True)


def score_of(visitor: Visitor) -> Score:
    guesses = Guess.objects.filter(visitor=visitor.pk or 0).values_list("guess", "value")
    misses = [abs(guess - value) for guess, value in guesses]
    return Score(len(misses), sum(miss <= NEAR for miss in misses), misses.count(0))


def _key(visitor: Visitor, item: Item) -> str:
    return f"{visitor.cache_prefix}sealed:{visitor.vote_revision}:{item.pk}"


def _guess(visitor: Visitor, item: Item) -> Sealed:
    """A classic method's entry is None where it has nothing to go on."""
    freddy = predict(visitor, [item])
    sealed: Sealed = {
        "guess": int(freddy.guess[0]),
        "expected": float(freddy.expected[0]),
        "distribution": freddy.distribution[0].tolist(),
        "bayes": None,
        "neighbours": None,
    }
    if history := votes_of(visitor):
        bayes = predict(visitor, [item], NaiveBayes.name)
        sealed["bayes"] = {
            "guess": int(bayes.guess[0]),
            "distribution": bayes.distribution[0].tolist(),
        }
        neighbours = published(Neighbours)
        if neighbours and neighbours.voters_on(item.pk):
            sealed["neighbours"] = float(neighbours.predict(history, as_items([item])).expected[0])
    return sealed
