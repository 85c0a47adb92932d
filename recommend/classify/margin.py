"""The default classifier: it learns margins a document at a time, and evens out the classes."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from recommend.classify.bags import Bags, Floats, Integers, Reader
from recommend.classify.classifier import (
    CONVINCED,
    GONE,
    MOST_WEIGHTS,
    Classifier,
    softmax,
    spacious,
    with_class,
    with_room,
)
from recommend.classify.priors import prior_scales
from recommend.classify.vocabulary import Columns, term_matrix

PASSES = 4
COST = 0.5
INTERCEPT_RATE = 0.01
SHARPNESS = 5.0  # Turns margins into log-probabilities; the best fit on held-out documents.
REMEMBERED = 1000  # Training documents kept, of which REPLAYED steady the model after a change.
REPLAYED = 16
ENOUGH_TO_JUDGE_WORDS = 2000  # Documents. With fewer, the language has a say in the scales.
WORTH_COMPILING = 2000  # Documents. Fewer are learned sooner than Numba can be imported.


class MarginClassifier(Classifier):
    """One class against the rest by squared hinge loss, trained by dual coordinate steps.

    A document is the unit vector x of (1 + ln count) · scale, where a term's
    scale = sqrt(idf · (1.001 - H(class | term) / ln C)) and idf = 1 + ln((1 + N) / (1 + df)).
    The weights of class c are the sum over documents of share_c · x, so that subtracting a
    document's shares removes it.

    >>> read = MarginClassifier.reader.read
    >>> classifier = MarginClassifier().fit(read(["cats purr", "dogs bark"]), [7, 8])
    >>> classifier.learn(2, read(["cows moo"]), 9)
    >>> classifier.predict(read(["purr", "bark", "moo"])).tolist()
    [7, 8, 9]
    """

    reader = Reader(singular=True)

    def __init__(self, seed: int = 0) -> None:
        super().__init__()
        self.seed = seed
        self.scales = self.intercepts = self.evening = np.zeros(0, np.float32)
        self.weights = self.shares = self.slacks = np.zeros((0, 0), np.float32)
        self.remembered_rows: Integers = np.zeros(0, np.int64)
        self.remembered = csr_array((0, 0), dtype=np.float32)

    def scores(self, bags: Bags) -> Floats:
        return self._sharpen(self._vectors(bags) @ self.weights)

    def _sharpen(self, sums: Floats) -> Floats:
        # Few documents in many classes give narrow margins, which understate how often it is right.
        boost = min(120 / (40 + len(self.ids)), 1.2) * (1 - 2 / len(self.classes))
        sharpness = SHARPNESS * (1 + boost)
        return np.float32(sharpness) * (sums + self.intercepts + self.evening)

    def _vectors(self, bags: Bags, columns: Columns | None = None) -> csr_array:
        if columns is None:
            columns = self.vocabulary.find(bags.keys)
        vectors = term_matrix(bags, 1 + np.log(bags.counts), columns, len(self.weights))
        vectors.data *= self.scales[vectors.indices]
        sizes = np.diff(vectors.indptr)
        squares = np.add.reduceat(np.square(vectors.data), vectors.indptr[:-1][sizes > 0])
        vectors.data /= np.repeat(np.sqrt(squares), sizes[sizes > 0])
        return vectors

    def _term_weights(self, columns: Columns) -> Floats:
        return self.weights[columns]

    def _fit(self, bags: Bags) -> None:
        documents, classes = len(bags), len(self.classes)
        columns, frequencies = self.vocabulary.fit(bags, rarest=1, most=MOST_WEIGHTS // classes)
        self.scales = _scales(bags, columns, frequencies, self.truths)
        # A topic's keyword is a document of one term, and says nothing of how words are used.
        if (doubt := 1 - np.count_nonzero(bags.sizes > 1) / ENOUGH_TO_JUDGE_WORDS) > 0:
            priors = prior_scales(self.reader, self.vocabulary.keys)
            self.scales[: len(priors)] *= priors**doubt
        self.weights = np.zeros((len(self.scales), classes), np.float32)
        self.shares = np.zeros((spacious(documents), classes), np.float32)
        self.intercepts = np.zeros(classes, np.float32)
        self.slacks = _slacks(self.truths, classes)
        vectors = self._vectors(bags, columns)
        random = np.random.default_rng(self.seed)
        for _ in range(PASSES):
            self._descend(vectors, random.permutation(documents))
        # Less its own shares, a document scores about as it would have if it were unseen.
        unseen = vectors @ self.weights + self.intercepts - self.shares[:documents]
        self.evening = _evening(unseen, self.truths)
        self.remembered_rows = random.permutation(documents)[:REMEMBERED]
        self.remembered = vectors[self.remembered_rows]

    def _descend(self, vectors: csr_array, rows: Integers) -> None:
        if len(rows) < WORTH_COMPILING:
            for row in rows:
                self._step(row, *_terms(vectors, row))
            return
        from recommend.classify.descent import descend

        terms = vectors.indptr, vectors.indices, vectors.data
        model = self.weights, self.intercepts, self.shares
        descend(rows, *terms, self.truths, self.slacks, INTERCEPT_RATE, *model)

    def _step(self, row: int, columns: Columns, values: Floats, insistence: float = 1) -> None:
        """With side t = ±1 and score s: share += (t - s - slack · share) / (1.01 + slack).

        A share never crosses to the other side of zero.
        """
        truth, shares = self.truths[row], self.shares[row]
        sides = np.full(len(shares), -1, np.float32)
        sides[truth] = 1
        slacks = self.slacks[truth] / insistence
        scores = values @ self.weights[columns] + self.intercepts
        wanted = shares + (sides - scores - slacks * shares) / (1 + INTERCEPT_RATE + slacks)
        self._shift(row, columns, values, sides * np.maximum(0, sides * wanted) - shares)

    def _shift(self, row: int, columns: Columns, values: Floats, changes: Floats) -> None:
        self.shares[row] += changes
        self.intercepts += INTERCEPT_RATE * changes
        self.weights[columns] += values[:, None] * changes

    def _add_class(self) -> None:
        self.weights, self.shares = with_class(self.weights), with_class(self.shares)
        self.intercepts = with_class(self.intercepts, self.intercepts.min())
        self.evening = with_class(self.evening)
        self.slacks = np.pad(self.slacks, (0, 1), constant_values=1 / (2 * COST))

    def _learn(self, row: int, bag: Bags) -> None:
        self.weights = with_room(self.weights, len(self.vocabulary))
        self.scales = with_room(self.scales, len(self.vocabulary), _rarest_scale(len(self.ids)))
        self.shares = with_room(self.shares, row + 1)
        columns, values = _terms(self._vectors(bag), 0)
        self._step(row, columns, values)
        self._insist(row, columns, values)
        self._replay(columns, values)
        self._insist(row, columns, values)

    def _insist(self, row: int, columns: Columns, values: Floats) -> None:
        """Raise the cost of an error on this document no further than it takes to put it right."""
        for insistence in (2, 4, 10, 100):
            scores = self._sharpen(values @ self.weights[columns])
            if softmax(scores)[self.truths[row]] >= CONVINCED:
                return
            self._step(row, columns, values, insistence)

    def _forget(self, row: int, bag: Bags) -> None:
        columns, values = _terms(self._vectors(bag), 0)
        self._shift(row, columns, values, -self.shares[row])
        self.truths[row] = GONE
        self._replay(columns, values)

    def _replay(self, columns: Columns, values: Floats) -> None:
        """Step again on the remembered documents most like this one: a change hits them hardest."""
        changed = np.zeros(len(self.weights), np.float32)
        changed[columns] = values
        likeness = self.remembered @ changed[: self.remembered.shape[1]]
        for place in np.argsort(likeness)[-REPLAYED:]:
            if self.truths[row := self.remembered_rows[place]] != GONE:
                self._step(row, *_terms(self.remembered, place))


def _terms(vectors: csr_array, row: int) -> tuple[Columns, Floats]:
    terms = slice(vectors.indptr[row], vectors.indptr[row + 1])
    return vectors.indices[terms], vectors.data[terms]


def _rarest_scale(documents: int) -> float:
    return float(np.sqrt(1 + np.log((1 + documents) / 2)))


def _scales(
    bags: Bags, columns: Columns, frequencies: Integers, truths: NDArray[np.int32]
) -> Floats:
    """Favour terms that are rare, and that keep to few classes once all are made the same size."""
    sizes = np.bincount(truths)
    holds = term_matrix(bags, np.ones(len(columns), np.float32), columns, len(frequencies))
    members = csr_array((1 / sizes[truths], (truths, np.arange(len(truths)))), dtype=np.float32)
    rates = members @ holds
    totals = np.bincount(rates.indices, rates.data, len(frequencies))
    spreads = np.bincount(rates.indices, rates.data * np.log(rates.data), len(frequencies))
    entropy = np.log(totals) - spreads / totals
    idf = 1 + np.log((1 + len(bags)) / (1 + frequencies))
    scales = np.sqrt(idf * (1.001 - entropy / np.log(len(sizes)))).astype(np.float32)
    return with_room(scales, len(scales) + 1, _rarest_scale(len(bags)))


def _slacks(truths: NDArray[np.int32], classes: int) -> Floats:
    """1 / (2 cost) by true class and judged class. Documents of small classes cost more."""
    rarity = len(truths) / (classes * np.bincount(truths))
    costs = COST * rarity[:, None] ** np.where(np.eye(classes), 0.7, 0.5)
    return np.asarray(1 / (2 * costs), np.float32)


def _evening(scores: Floats, truths: NDArray[np.int32]) -> Floats:
    """Lift the classes whose recall is below the mean, 0.3 of the way to equal recall."""
    sizes = np.bincount(truths)
    lifts = np.zeros(len(sizes), np.float32)
    for _ in range(10):
        right = np.bincount(truths, (scores + lifts).argmax(axis=1) == truths)
        lifts += 0.3 * ((right / sizes).mean() * sizes - right) / (sizes + 10)
    return np.float32(0.3) * lifts
