"""The baseline that every personal predictor has to beat."""

from recommend.taste.predictor import Predictor, by_row, row_table, rows_of
from recommend.taste.records import (
    SCALE,
    History,
    Items,
    Prediction,
    Votes,
    later_votes,
    spread_out,
)

USUAL_VOTES = 2


class ItemAverage(Predictor):
    """The item's own votes, plus two that are spread like all of the community's."""

    name = "item-average"

    def fit(self, items: Items, votes: Votes) -> None:
        self.table = row_table(items.ids)
        self.histograms = by_row(self.table, votes).histograms(len(items) + 1)
        overall = self.histograms.sum(axis=0) + 1
        self.usual = USUAL_VOTES * overall / overall.sum()

    def predict(self, history: History, items: Items) -> Prediction:
        trained = self.histograms[rows_of(self.table, items.ids)]
        weights, totals = later_votes(
            items.weights, items.totals, trained.sum(axis=1), trained @ SCALE
        )
        counted = trained + self.usual
        return Prediction(
            Prediction.from_chances(counted + spread_out(weights, totals)).distribution,
            (counted @ SCALE + totals) / (counted.sum(axis=1) + weights),
        )
