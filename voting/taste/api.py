from typing import Any

from ninja import Field, Query, Router, Schema

from content.display import item_or_404, items_for
from content.schemas import ItemOut, describe
from content.subjects import subject_or_404
from content.visibility import with_subject_shown
from members.visitors import Request
from runtime.api import PROBLEMS, Id, Paged, Paging, Problem
from voting.taste.collections import collection_of, recommendations
from voting.taste.predicting import predict

router = Router(tags=["taste"])


class Asked(Schema):
    item: list[Id] = Field(min_length=1, max_length=100)


class PredictionOut(Schema):
    item: int
    expected: float
    guess: int = Field(description="The likeliest vote.")
    distribution: list[float] = Field(description="The chance of each vote from 1 to 10.")


class Predictions(Schema):
    results: list[PredictionOut]


class RecommendationOut(ItemOut):
    expected: float
    reason: str


class RecommendationPage(Paged):
    results: list[RecommendationOut]


@router.get("/predictions", response={200: Predictions, PROBLEMS: Problem})
def predictions(request: Request, asked: Query[Asked]) -> dict[str, Any]:
    """Your predicted votes on up to 100 items, in the order asked."""
    found = {item.pk: item for item in items_for(asked.item)}
    prediction = predict(request.visitor, [found.get(pk) or item_or_404(pk) for pk in asked.item])
    chances = prediction.distribution.astype(float)
    chances /= chances.sum(axis=1, keepdims=True)
    columns = asked.item, prediction.expected.tolist(), prediction.guess.tolist(), chances.tolist()
    names = PredictionOut.model_fields
    return {"results": [dict(zip(names, row, strict=True)) for row in zip(*columns, strict=True)]}


@router.get("/recommendations", response={200: RecommendationPage, PROBLEMS: Problem})
def recommended(request: Request, subject: str, paging: Query[Paging]) -> dict[str, Any]:
    """Items that you might like, best first.

    Page 1 takes your latest votes into account. Later pages continue that same list, without
    any item that you have voted on since.
    """
    visitor, subject_id = request.visitor, subject_or_404(subject).pk
    preferences = with_subject_shown(visitor.preferences, subject_id)
    entries = collection_of(visitor, subject_id, paging=paging.page > 1)
    results = [
        describe(item, preferences) | {"expected": expected, "reason": reason}
        for item, expected, reason, vote in recommendations(
            visitor, entries[paging.window], preferences
        )
        if vote is None
    ]
    return paging.of(results, len(entries))
