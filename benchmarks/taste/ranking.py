"""Time to learn one vote and rank 10,000 items, beside LensKit's `recommend`.

OMP_NUM_THREADS=1 python -m benchmarks.taste.ranking
"""

from time import process_time

import numpy as np

from benchmarks.taste.invented import invent
from recommend.taste import Curious, History, Lineup, TasteModel, Turn

ITEMS = 10_000


def milliseconds(call, repeats=200):
    times = []
    for _ in range(repeats):
        start = process_time()
        call()
        times.append(process_time() - start)
    return 1000 * np.median(times)


def lenskit_recommender(votes):
    import pandas as pd
    from lenskit import recommend, topn_pipeline
    from lenskit.als import BiasedMFScorer
    from lenskit.data import ItemList, RecQuery, from_interactions_df

    table = {"user_id": votes.visitors, "item_id": votes.items, "rating": votes.values * 1.0}
    pipeline = topn_pipeline(BiasedMFScorer(embedding_size=16))
    pipeline.train(from_interactions_df(pd.DataFrame(table)))

    def top_ten(history):
        known = ItemList(item_ids=history.items, rating=history.values * 1.0)
        return recommend(pipeline, RecQuery.create(known), n=10)

    return top_ten


def main():
    items, votes = invent(30_000, 350_000, ITEMS)
    model, random = TasteModel(), np.random.default_rng(0)
    model.fit(items, votes)
    lineup, lenskit = Lineup.of(model, items), lenskit_recommender(votes)

    def report(size):
        voted = random.permutation(np.unique(votes.items))[:size]
        before = History(voted[:-1], random.integers(1, 11, size - 1))

        earlier = model.taste(before)

        def turn():
            history, allowed = before.plus(voted[-1], 9), np.ones(ITEMS, bool)
            allowed[history.items - 1] = False
            return history, allowed

        def top_ten():
            history, allowed = turn()
            return lineup.best(model.taste(history), allowed, 10)

        def next_item():
            history, allowed = turn()
            taste = model.taste(history, earlier)
            return Curious().choose(Turn(history, taste, lineup, allowed, None, random))

        ours = milliseconds(top_ten)
        theirs = milliseconds(lambda: lenskit(turn()[0]))
        print(
            f"{size:5} votes: top ten {ours:.3f} ms, LensKit {theirs:.3f} ms "
            f"({theirs / ours:.1f} times), next item {milliseconds(next_item):.3f} ms"
        )

    for size in 30, 300, 5000:
        report(size)


if __name__ == "__main__":
    main()
