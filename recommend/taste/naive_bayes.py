"""The classic naive Bayes user model: one visitor's votes as ten classes of text.

    P(vote | words) ∝ P(vote) Π P(word | vote)
    P(vote)         = items given that vote / items learned
    P(word | vote)  = (times the word occurs in them + 1) / (their words + vocabulary size)

The prediction is the likeliest vote.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar
from zlib import crc32

import numpy as np

from recommend.taste.predictor import Predictor, row_table, rows_of
from recommend.taste.records import History, Items, Prediction, Votes
from recommend.taste.vocabulary import telling_words

MATURITY = 100

ReadTexts = Callable[[list[int]], Mapping[int, str]]


@dataclass
class UserModel:
    """Word counts for each vote from 1 to 10. All fields are plain JSON."""

    counts: list[dict[str, int]] = field(default_factory=lambda: [{} for _ in range(10)])
    # [item, vote, checksum of the text] for everything in the counts.
    learned: list[list[int]] = field(default_factory=list)

    def learn(self, item: int, value: int, text: str) -> None:
        self._count(value, text, +1)
        self.learned.append([item, value, _checksum(text)])

    def forget(self, item: int, value: int, text: str) -> None:
        """Undo `learn`. Raises ValueError if that is not what was learned."""
        self.learned.remove([item, value, _checksum(text)])
        self._count(value, text, -1)

    def _count(self, value: int, text: str, sign: int) -> None:
        counts = self.counts[value - 1]
        for word in telling_words(text):
            counts[word] = counts.get(word, 0) + sign
            if not counts[word]:
                del counts[word]

    def catch_up(self, history: History, read: ReadTexts, maturity: int, *, forgets: bool) -> bool:
        """Learn and forget only what changed, and say whether anything did.

        A mature model keeps the first `maturity` votes, or the latest if it `forgets`.
        """
        kept = slice(-maturity, None) if forgets else slice(maturity)
        wanted = set(zip(history.items[kept].tolist(), history.values[kept].tolist(), strict=True))
        held = {(item, value) for item, value, _ in self.learned}
        if wanted == held:
            return False
        texts = read([item for item, _ in wanted ^ held])
        try:
            for item, value in held - wanted:
                self.forget(item, value, texts.get(item, ""))
        except ValueError:  # The item was edited or deleted, so its words cannot be taken out.
            vars(self).update(vars(UserModel()))
            self.catch_up(history, read, maturity, forgets=forgets)
            return True
        for item, value in sorted(wanted - held):
            self.learn(item, value, texts.get(item, ""))
        return True

    @property
    def items_per_vote(self) -> list[int]:
        counts = Counter(value for _, value, _ in self.learned)
        return [counts[value] for value in range(1, 11)]

    @property
    def words_per_vote(self) -> list[int]:
        return [sum(counts.values()) for counts in self.counts]

    @property
    def vocabulary(self) -> set[str]:
        return set().union(*self.counts)

    def predict(self, texts: Sequence[str]) -> Prediction:
        if not self.learned:
            return Prediction.around(np.full(len(texts), 5.5))
        vocabulary = self.vocabulary
        sizes = np.log(np.add(self.words_per_vote, max(len(vocabulary), 1)))
        with np.errstate(divide="ignore"):
            scores = np.tile(np.log(self.items_per_vote), (len(texts), 1))
        for score, text in zip(scores, texts, strict=True):
            known = [word for word in telling_words(text) if word in vocabulary]
            seen = [[counts.get(word, 0) for word in known] for counts in self.counts]
            score += np.log1p(seen).sum(axis=1) - len(known) * sizes
        chances = Prediction.from_chances(np.exp(scores - scores.max(axis=1, keepdims=True)))
        return Prediction(chances.distribution, chances.guess.astype(float))


def _checksum(text: str) -> int:
    return crc32(text.encode(errors="replace"))


class NaiveBayes(Predictor):
    """Builds the user model from the history. A site stores it and calls `catch_up` instead."""

    name = "naive-bayes"
    forgets: ClassVar[bool] = False

    def __init__(self, maturity: int = MATURITY) -> None:
        self.maturity = maturity

    def fit(self, items: Items, votes: Votes) -> None:
        encoded = [" ".join(telling_words(text)).encode() for text in items.texts]
        self.table = row_table(items.ids)
        self.bounds = np.cumsum([0, *map(len, encoded), 0])
        self.letters = np.frombuffer(b"".join(encoded), np.uint8)

    def _read(self, ids: list[int]) -> dict[int, str]:
        rows = rows_of(self.table, np.array(ids))
        return {
            item: self.letters[self.bounds[row] : self.bounds[row + 1]].tobytes().decode()
            for item, row in zip(ids, rows, strict=True)
        }

    def predict(self, history: History, items: Items) -> Prediction:
        model = UserModel()
        model.catch_up(history, self._read, self.maturity, forgets=self.forgets)
        return model.predict(items.texts)


class ForgetfulNaiveBayes(NaiveBayes):
    """Follows a changing taste: each vote past maturity pushes the oldest out."""

    name = "naive-bayes-forgetful"
    forgets = True
