"""A made-up community. Items 1-10 are about lawyers and 11-20 about cats."""

import numpy as np

from recommend.taste import Items, Votes

LAWYERS, CATS = list(range(1, 11)), list(range(11, 21))
TEXTS = [f"lawyer judge case{n} fee{n} brief{n} writ{n}" for n in LAWYERS]
TEXTS += [f"cat kitten paw{n} tail{n} purr{n} milk{n}" for n in CATS]
ITEMS = Items.of(LAWYERS + CATS, TEXTS)


def two_camps(people=10):
    """Even visitors love lawyers and hate cats, and odd ones the reverse."""
    visitors, items = np.repeat(range(people), 20), np.tile(ITEMS.ids, people)
    loved = (visitors % 2 == 0) == np.isin(items, LAWYERS)
    noise = np.random.default_rng(0).integers(-1, 2, len(items))
    return Votes.of(visitors, items, np.where(loved, 9, 2) + noise)
