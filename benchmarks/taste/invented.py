"""An invented community of any size, for timing. Activity and popularity have long tails."""

import numpy as np

from recommend.taste import Items, Votes


def invent(visitors: int, votes: int, items: int) -> tuple[Items, Votes]:
    random = np.random.default_rng(0)
    texts = [" ".join(f"word{n}" for n in random.zipf(1.3, 40) % 50_000) for _ in range(items)]

    def draw(count, skew):
        shares = random.lognormal(0, skew, count)
        return random.choice(count, int(votes * 1.1), p=shares / shares.sum())

    pairs = random.permutation(np.unique(draw(visitors, 1.4) * items + draw(items, 1.0)))[:votes]
    who, what = np.divmod(pairs, items)
    tastes = random.standard_normal((visitors, 8), np.float32)
    factors = random.standard_normal((items, 8), np.float32) * 0.4
    factors[:, 0] += 1
    liking = 6 + random.normal(0, 0.8, items)[what] + (tastes[who] * factors[what]).sum(axis=1)
    values = (liking + random.normal(0, 1.5, len(who))).round().clip(1, 10)
    return Items.of(np.arange(1, items + 1), texts), Votes.of(who + 1, what + 1, values)
