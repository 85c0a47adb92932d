"""Multinomial naive Bayes and its variants, up to Stochastic Prior Distribution Adjustment."""

import sys
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from recommend.classify.bags import Bags, Floats, Integers
from recommend.classify.classifier import (
    CONVINCED,
    MOST_WEIGHTS,
    Classifier,
    softmax,
    with_class,
    with_room,
)
from recommend.classify.error_stack import ErrorStack
from recommend.classify.phrases import PhraseReader
from recommend.classify.vocabulary import Columns, term_matrix

SMOOTHING = 0.001
FADED = 0.01  # Decay drops the counts below this.
STACK_SHARE = 0.083  # The error stack's length, as a share of the documents.
MATURE = 25  # TUM: a word that this many documents have taught learns only from errors.
MOST_PASSES = 50  # TUNE: contradicting labels would never let it finish.
WORTH_COMPILING = 2000  # Documents. Fewer are learned sooner than Numba can be imported.


class Policy(Enum):
    """Which documents are learned."""

    TEFT = "train everything"
    TOE = "train on error"
    TUM = "train until mature"
    TUNE = "train until no errors"


class Mass(Enum):
    """The mass Z_c by which a class's word counts are normalised."""

    NONE = auto()
    STORED = auto()
    COLLECTION = auto()
    ERRORS = auto()  # That of the last errors four times in five, else COLLECTION.


@dataclass(frozen=True)
class Variant:
    policy: Policy
    mass: Mass = Mass.NONE
    prior_from_errors: bool = False


VARIANTS = {
    "mnb": Variant(Policy.TEFT),
    "toe": Variant(Policy.TOE),
    "wn": Variant(Policy.TEFT, Mass.STORED),
    "spda": Variant(Policy.TOE, Mass.COLLECTION, prior_from_errors=True),
    "spdwnac": Variant(Policy.TOE, Mass.ERRORS, prior_from_errors=True),
}


class NaiveBayes(Classifier):
    """With x_w = (tf / length) ln(N / df), and n_wc the sum of x_w over what class c has learned:

        score_c = logit(p_c) + sum_w x_w [ln((n_wc + a) / (n_w - n_wc + a)) - logit(Z_c / Z)]

    The prior p_c is the class's share of the documents or, in SPDA, of the last errors, which
    lifts the classes that are being missed. All counts are halved between passes.

    >>> read = NaiveBayes.reader.read
    >>> spda = NaiveBayes(VARIANTS["spda"]).fit(read(["cats purr", "dogs bark"]), [7, 8])
    >>> spda.predict(read(["purr", "bark"])).tolist()
    [7, 8]
    """

    reader = PhraseReader()

    def __init__(self, variant: Variant, passes: int = 8, decay: float = 0.5, seed: int = 0):
        super().__init__()
        self.variant, self.passes, self.decay, self.seed = variant, passes, decay, seed
        self.counts = self.log_odds = np.zeros((0, 0), np.float32)  # A row per word.
        self.idf = self.lessons = self.known = np.zeros(0, np.float32)
        self.sizes = self.collection_masses = self.stored_masses = np.zeros(0)  # One per class.
        self.times_learned = np.zeros(0, np.float32)  # One per document; decays with the counts.
        self.errors = ErrorStack(1, 0)
        self.last_pass: Integers = np.zeros(
            0, np.int64
        )  # The label each got before it was learned.

    @property
    def dictionary_size(self) -> int:
        return int(self.known.sum())

    def scores(self, bags: Bags) -> Floats:
        vectors = self._vectors(bags)
        known = vectors @ self.known
        penalties = self._penalties(from_errors=False)
        if self.variant.mass is Mass.ERRORS:  # By lot, but always the same lot for one document.
            lots = np.diff(np.cumsum(np.append(0, bags.keys))[bags.starts]) % 5
            penalties = np.where(lots[:, None] > 0, self._penalties(from_errors=True), penalties)
        scores = vectors @ self.log_odds + self._priors() - known[:, None] * penalties
        return np.asarray(scores, np.float32)

    def _priors(self) -> NDArray[np.float64]:
        shares = 1 + self.errors.counts if self.variant.prior_from_errors else self.sizes
        return np.where(self.sizes > 0, _logit(shares), -1e9)

    def _penalties(self, from_errors: bool) -> NDArray[np.float64]:
        if self.variant.mass is Mass.NONE:
            return np.zeros(len(self.classes))
        if self.variant.mass is Mass.STORED:
            return _logit(self.stored_masses)
        return _logit(1 + self.errors.masses if from_errors else self.collection_masses)

    def _vectors(self, bags: Bags, columns: Columns | None = None) -> csr_array:
        if columns is None:
            columns = self.vocabulary.find(bags.keys)
        vectors = term_matrix(bags, bags.counts.copy(), columns, len(self.counts))
        lengths = np.repeat(vectors.sum(axis=1), np.diff(vectors.indptr))
        vectors.data *= self.idf[vectors.indices] / lengths
        return vectors

    def _term_weights(self, columns: Columns) -> Floats:
        return self.log_odds[columns]

    def _fit(self, bags: Bags) -> None:
        documents, classes = len(bags), len(self.classes)
        rarest = min(10, 1 + documents // 500)  # A small collection has few common words.
        columns, frequencies = self.vocabulary.fit(bags, rarest, MOST_WEIGHTS // (2 * classes))
        self.idf = np.log(documents / frequencies).astype(np.float32)
        self.counts = np.zeros((len(self.idf), classes), np.float32)
        self.lessons = np.zeros(len(self.idf), np.float32)
        self.times_learned = np.zeros(documents, np.float32)
        self.errors = ErrorStack(max(1, round(STACK_SHARE * documents)), classes)
        vectors = self._vectors(bags, columns)
        self.sizes = np.bincount(self.truths).astype(float)
        self.collection_masses = np.bincount(self.truths, vectors.sum(axis=1)).astype(float)
        random = np.random.default_rng(self.seed)
        until_right = self.variant.policy is Policy.TUNE
        for _ in range(MOST_PASSES if until_right else self.passes):
            self._fade(1 if until_right else self.decay)
            guesses = self._take_pass(vectors, random)
            self.last_pass = self.classes[guesses]
            if np.array_equal(guesses, self.truths):
                break  # Nothing more would be learned, and decay would wear the rest away.

    def _fade(self, decay: float) -> None:
        self.counts *= decay
        self.times_learned *= decay
        if decay < 1:
            self.counts[self.counts < FADED] = 0
        self.stored_masses = self.counts.sum(axis=0, dtype=float)
        self.log_odds = _log_odds(self.counts)
        self.known = np.asarray(self.counts.any(axis=1), np.float32)

    def _take_pass(self, vectors: csr_array, random: np.random.Generator) -> Integers:
        """The guess for each document, in a random order, just before it could be learned."""
        guesses = np.empty(len(self.truths), np.int64)
        lots = (random.random(len(guesses)) < 0.8) & (self.variant.mass is Mass.ERRORS)
        rows = random.permutation(len(guesses))
        if len(rows) < WORTH_COMPILING:
            for row in rows.tolist():
                terms = slice(vectors.indptr[row], vectors.indptr[row + 1])
                columns, values = vectors.indices[terms], vectors.data[terms]
                guesses[row] = self._take_step(row, columns, values, lots[row])
            return guesses
        from recommend.classify.bayes_pass import take_pass

        variant, stack = self.variant, self.errors
        mature = float({Policy.TEFT: sys.float_info.max, Policy.TUM: MATURE}.get(variant.policy, 0))
        ring = stack.ring_truths, stack.ring_masses, stack.pushed.reshape(1)
        take_pass(
            rows,
            lots,
            (vectors.indptr, vectors.indices, vectors.data, self.truths),
            (SMOOTHING, mature, variant.prior_from_errors, variant.mass is Mass.STORED),
            (self.counts, self.log_odds, self.known, self.lessons),
            (self._priors(), self._penalties(from_errors=False), self.stored_masses),
            (*ring, stack.counts, stack.masses),
            self.times_learned,
            guesses,
        )
        return guesses

    def _take_step(self, row: int, columns: Columns, values: Floats, from_errors: bool) -> int:
        """Classify a document and then, if the policy says so, learn it."""
        guess, truth = int(self._score(columns, values, from_errors).argmax()), self.truths[row]
        if guess != truth:
            self.errors.push(truth, values.sum())
            self._count(row, columns, values)
        elif self.variant.policy is Policy.TEFT or not self.stored_masses[truth]:
            # A class that is only ever guessed by luck still needs words of its own.
            self._count(row, columns, values)
        elif self.variant.policy is Policy.TUM:
            young = self.lessons[columns] < MATURE
            self._count(row, columns[young], values[young])
        return guess

    def _score(self, columns: Columns, values: Floats, from_errors: bool) -> NDArray[np.float64]:
        scores: NDArray[np.float64] = values @ self.log_odds[columns] + self._priors()
        scores -= (values @ self.known[columns]) * self._penalties(from_errors)
        return scores

    def _count(self, row: int, columns: Columns, values: Floats, times: float = 1) -> None:
        truth, counts = self.truths[row], self.counts[columns]
        counts[:, truth] = np.maximum(0, counts[:, truth] + times * values)
        self.counts[columns], self.log_odds[columns] = counts, _log_odds(counts)
        self.stored_masses[truth] += times * values.sum()
        self.times_learned[row] += times
        self.lessons[columns] += 1
        self.known[columns] = 1 if times > 0 else counts.any(axis=1)

    def _add_class(self) -> None:
        self.counts = with_class(self.counts)
        self.log_odds = _log_odds(self.counts)
        self.sizes = with_class(self.sizes)
        self.collection_masses = with_class(self.collection_masses)
        self.stored_masses = with_class(self.stored_masses)
        self.errors.add_class()

    def _learn(self, row: int, bag: Bags) -> None:
        words, truth = len(self.vocabulary), self.truths[row]
        self.counts, self.log_odds = with_room(self.counts, words), with_room(self.log_odds, words)
        self.idf = with_room(self.idf, words, np.log(len(self.ids)))
        self.lessons, self.known = with_room(self.lessons, words), with_room(self.known, words)
        self.times_learned = with_room(self.times_learned, row + 1)
        vector = self._vectors(bag)
        self.sizes[truth] += 1
        self.collection_masses[truth] += vector.sum()
        if self.scores(bag).argmax() != truth:
            self.errors.push(truth, vector.sum())
        for times in 2.0 ** np.arange(12):
            self._count(row, vector.indices, vector.data, times)
            if softmax(self.scores(bag))[0, truth] >= CONVINCED:
                break

    def _forget(self, row: int, bag: Bags) -> None:
        vector = self._vectors(bag)
        self._count(row, vector.indices, vector.data, -self.times_learned[row])
        self.sizes[self.truths[row]] -= 1
        self.collection_masses[self.truths[row]] -= vector.sum()


def _log_odds(counts: Floats) -> Floats:
    """Zero throughout for a word that no class has learned."""
    others = np.maximum(0, counts.sum(axis=1, keepdims=True) - counts)
    log_odds: Floats = np.log((counts + SMOOTHING) / (others + SMOOTHING))
    return log_odds


def _logit(amounts: NDArray[np.float64]) -> NDArray[np.float64]:
    """ln(share / (1 - share)) of each amount's share of their sum."""
    amounts = np.maximum(amounts, SMOOTHING)
    logits: NDArray[np.float64] = np.log(amounts / (amounts.sum() - amounts))
    return logits
