"""Nothing is claimed about a visitor that their votes do not show."""

import numpy as np
import pytest

from benchmarks.taste.invented import invent
from recommend.taste import History, TasteModel, Votes
from recommend.taste.backtest import OthersVotes, backtest, is_clear
from recommend.taste.leanings import leanings


def test_a_word_that_is_only_below_a_generous_average_is_not_hated():
    votes = [(["man"], value) for value in (6, 6, 7) * 5] + [([], 10)] * 30
    assert leanings(votes) == ([], [])


def test_random_votes_seldom_give_a_loved_word():
    random = np.random.default_rng(0)
    voters = [
        [(set(random.integers(300, size=15).tolist()), random.integers(1, 11)) for _ in range(40)]
        for _ in range(50)
    ]
    assert sum(bool(leanings(votes)[0]) for votes in voters) <= 3


@pytest.mark.parametrize("people", [0, 10, 300])
def test_a_model_trained_on_random_votes_does_not_claim_to_have_foreseen_them(people):
    items, crowd = invent(visitors=300, votes=5000, items=60)
    crowd, claims = crowd.where(crowd.visitors <= people), 0
    others = OthersVotes(*(np.bincount(crowd.items, by, 61)[1:] for by in (None, crowd.values)))
    for seed in range(5):
        history = History(items.ids, np.random.default_rng(seed).integers(2, 11, 60))
        own = [1000] * 60, history.items, history.values
        model = TasteModel()
        model.fit(
            items, Votes.of(*map(np.append, (crowd.visitors, crowd.items, crowd.values), own))
        )
        errors, errors_without = backtest(model, history, others, History())
        claims += is_clear(errors_without - errors) and errors.mean() < errors_without.mean()
    assert claims == 0
