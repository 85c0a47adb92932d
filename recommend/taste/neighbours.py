"""Classic user matching: find who votes like this visitor, and borrow their votes."""

from functools import cached_property

import numpy as np
from scipy import sparse

from recommend.taste.predictor import Predictor, by_row, row_table, rows_of
from recommend.taste.records import SCALE, Floats, History, Integers, Items, Prediction, Votes

COMPARED, COMMON, NEAREST = 500, 100, 20
LATEST_VOTES = 500


class NearestVisitor(Predictor):
    """The literal form. D(A, B) = √Σ (A's vote - B's vote)² over the items both voted on.

    It compares with the `compared` (x) visitors who voted most, on at most `common` (Δ) items
    each, and predicts the vote of the nearest who voted on the item. Nobody's identity is kept.
    """

    name = "nearest-visitor"

    def __init__(self, compared: int = COMPARED, common: int = COMMON, nearest: int = NEAREST):
        self.compared, self.common, self.nearest = compared, common, nearest

    def fit(self, items: Items, votes: Votes) -> None:
        self.table = row_table(items.ids)
        votes = by_row(self.table, votes)
        _, visitors = np.unique(votes.visitors, return_inverse=True)
        activity = np.bincount(visitors, votes.weights)
        places = np.argsort(np.argsort(-activity, kind="stable"))[visitors]
        kept = places < self.compared
        self.trust = np.bincount(places[kept], votes.weights[kept]) / np.bincount(places[kept])
        cells = votes.items[kept], places[kept].astype(np.int32)
        matrix = sparse.csr_array(
            (votes.values[kept], cells), shape=(len(items) + 1, len(self.trust))
        )
        self.values, self.voters, self.bounds = matrix.data, matrix.indices, matrix.indptr
        overall = np.bincount(votes.values - 1, votes.weights, 10) + 1
        self.usual = overall / overall.sum()

    @cached_property
    def _votes(self) -> sparse.csr_array:
        """A row per item and a column per compared visitor."""
        shape = len(self.bounds) - 1, len(self.trust)
        return sparse.csr_array((self.values, self.voters, self.bounds), shape=shape)

    def voters_on(self, item: int) -> int:
        row = rows_of(self.table, np.array([item]))[0]
        return int(self.bounds[row + 1] - self.bounds[row])

    def distances(self, history: History) -> Floats:
        latest = slice(-1, -LATEST_VOTES - 1, -1)
        shared = self._votes[rows_of(self.table, history.items[latest])].tocsc()
        voters = np.repeat(np.arange(shared.shape[1]), np.diff(shared.indptr))
        kept = np.arange(shared.nnz) - shared.indptr[voters] < self.common
        gaps = shared.data[kept] - history.values[latest][shared.indices[kept]].astype(float)
        return self._distance(
            np.bincount(voters[kept], gaps**2, shared.shape[1]).astype(float),
            np.bincount(voters[kept], minlength=shared.shape[1]),
        )

    def _distance(self, squares: Floats, overlaps: Integers) -> Floats:
        return np.sqrt(squares)

    def predict(self, history: History, items: Items) -> Prediction:
        nearest_first = np.argsort(self.distances(history), kind="stable")
        votes = self._votes[rows_of(self.table, items.ids)].toarray()[:, nearest_first]
        return Prediction.from_chances(self._chances(votes, self.trust[nearest_first]))

    def _chances(self, votes: Integers, trust: Floats) -> Floats:
        chances = _first_votes(votes, np.ones_like(trust), 1)
        return np.where(chances.any(axis=1, keepdims=True), chances, self.usual)

    def collection(self, history: History, allowed: Integers, size: int) -> list[tuple[int, float]]:
        """The `size` (t) best of the `allowed` items, as (item, average among the neighbours).

        Each of the `nearest` (z) visitors offers their t best that this visitor has not voted
        on, and the merged offers are ranked by the average vote of those neighbours.
        """
        neighbours = np.argsort(self.distances(history), kind="stable")[: self.nearest]
        ids = np.setdiff1d(allowed, history.items)
        votes = self._votes[:, neighbours][rows_of(self.table, ids)]
        voted = np.diff(votes.indptr) > 0
        ids, votes = ids[voted], votes[voted].toarray()
        offered = np.zeros(len(ids), bool)
        for column in votes.T:
            best = np.argsort(-column, kind="stable")[:size]
            offered[best[column[best] > 0]] = True
        ids, votes = ids[offered], votes[offered]
        averages = votes.sum(axis=1) / (votes > 0).sum(axis=1)
        ranking = np.argsort(-averages, kind="stable")[:size]
        return list(zip(ids[ranking].tolist(), averages[ranking].tolist(), strict=True))


class Neighbours(NearestVisitor):
    """Corrected for overlap, since under the literal distance a total stranger is nearest.

    D² = (Σ difference² + k · that of two strangers) / (common items + k), with k = 3. The
    prediction pools the votes of the `nearest` visitors who voted on the item.
    """

    name = "neighbours"

    def _distance(self, squares: Floats, overlaps: Integers) -> Floats:
        strangers = 2 * self.usual @ (SCALE - self.usual @ SCALE) ** 2
        return np.asarray(np.sqrt((squares + 3 * strangers) / (overlaps + 3)))

    def _chances(self, votes: Integers, trust: Floats) -> Floats:
        return np.asarray(_first_votes(votes, trust, self.nearest) + self.usual)


def _first_votes(votes: Integers, trust: Floats, count: int) -> Floats:
    """A histogram of the first `count` votes in each row, where 0 is no vote."""
    rows, columns = np.nonzero((votes > 0) & (np.cumsum(votes > 0, axis=1) <= count))
    cells = np.bincount(rows * 10 + votes[rows, columns] - 1, trust[columns], len(votes) * 10)
    return cells.reshape(-1, 10).astype(float)
