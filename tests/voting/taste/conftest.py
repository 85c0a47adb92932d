from types import SimpleNamespace

import pytest

from tests.cast import make_item, visitor_behind
from tests.recommend.taste.community import TEXTS, two_camps
from tests.voting.taste.community import store_votes
from voting import ballot
from voting.taste.training import retrain


@pytest.fixture
def camps(jokes):
    """A trained site of ten visitors: half love the lawyer jokes, and half the cat jokes."""
    items = [make_item(jokes, f"No. {number}", text) for number, text in enumerate(TEXTS, 1)]
    store_votes(two_camps(), dict(enumerate(items, 1)))
    retrain()
    return SimpleNamespace(lawyers=items[:10], cats=items[10:], items=items)


@pytest.fixture
def cat_lover(camps, client):
    """The visitor behind `client`, with six votes."""
    visitor = visitor_behind(client)
    for cat, lawyer in zip(camps.cats[:3], camps.lawyers, strict=False):
        ballot.cast(visitor, cat, 10)
        ballot.cast(visitor, lawyer, 2)
    return visitor
