"""myFM, LensKit and Surprise under the protocol.

Each yields (setting, revealed, training seconds, predictions per newcomer). LensKit and
Surprise try several settings and are credited with their best in each cell.
"""

from time import process_time

import numpy as np
import pandas as pd
from scipy import sparse

from benchmarks.taste.protocol import HIDDEN, REVEALED, DataSet


def _table(data: DataSet, revealed: int) -> pd.DataFrame:
    """The community's votes and the revealed ones; newcomer k is visitor k."""
    votes = data.community
    visitors = np.unique(votes.visitors, return_inverse=True)[1] + len(data.newcomers)
    parts = [np.column_stack([visitors, votes.items, votes.values])]
    for number, history in enumerate(data.newcomers):
        items, values = history.items[:revealed], history.values[:revealed]
        parts.append(np.column_stack([np.full(len(items), number), items, values]))
    table = pd.DataFrame(np.concatenate(parts), columns=["user_id", "item_id", "rating"])
    return table.astype({"rating": float})


def myfm(data: DataSet):
    from myfm import MyFMRegressor

    hidden = [history.items[HIDDEN] for history in data.newcomers]
    sizes = [len(items) for items in hidden]
    for revealed in REVEALED:
        table = _table(data, revealed)
        shapes = [table.user_id.max() + 1, len(data.items)]

        def one_hot(*columns, shapes=shapes):
            eyes = [sparse.identity(size, format="csr") for size in shapes]
            blocks = [eye[np.asarray(column)] for eye, column in zip(eyes, columns, strict=True)]
            return sparse.hstack(blocks, format="csr")

        rows = one_hot(table.user_id, table.item_id)
        start = process_time()
        model = MyFMRegressor(rank=16, random_seed=0)
        model.fit(rows, table.rating.to_numpy(), n_iter=100, group_shapes=shapes)
        seconds = process_time() - start
        expected = model.predict(one_hot(np.repeat(range(len(sizes)), sizes), np.hstack(hidden)))
        yield "rank 16", revealed, seconds, np.split(expected.clip(1, 10), np.cumsum(sizes)[:-1])


def lenskit(data: DataSet):
    from lenskit.als import BiasedMFScorer
    from lenskit.data import ItemList, RecQuery, from_interactions_df
    from lenskit.training import TrainingOptions

    community = from_interactions_df(_table(data, 0))
    for size, regularization in [(16, 0.1), (16, 0.3), (16, 0.6), (16, 1.5)]:
        scorer = BiasedMFScorer(embedding_size=size, regularization=regularization, damping=3)
        start = process_time()
        scorer.train(community, TrainingOptions(rng=0))
        seconds = process_time() - start
        for revealed in REVEALED:
            expected = []
            for history in data.newcomers:
                known = ItemList(
                    item_ids=history.items[:revealed], rating=history.values[:revealed] * 1.0
                )
                scores = scorer(RecQuery.create(known), ItemList(item_ids=history.items[HIDDEN]))
                # LensKit declines items without votes; give those the visitor's own damped mean.
                usual = np.append(known.field("rating"), [data.community.values.mean()] * 3).mean()
                expected.append(np.nan_to_num(scores.scores(), nan=usual).clip(1, 10))
            yield f"regularization {regularization}", revealed, seconds, expected


def surprise(data: DataSet):
    from surprise import SVD, Dataset, Reader

    for revealed in REVEALED:
        table = Dataset.load_from_df(_table(data, revealed), Reader(rating_scale=(1, 10)))
        training = table.build_full_trainset()
        for epochs, regularization in [(20, 0.05), (40, 0.1), (40, 0.2)]:
            model = SVD(16, epochs, reg_all=regularization, init_std_dev=0.05, random_state=0)
            start = process_time()
            model.fit(training)
            seconds = process_time() - start
            expected = [
                np.array([model.predict(number, item).est for item in history.items[HIDDEN]])
                for number, history in enumerate(data.newcomers)
            ]
            yield f"{epochs} epochs, regularization {regularization}", revealed, seconds, expected


PEERS = {"myFM": myfm, "LensKit": lenskit, "Surprise": surprise}
