from typing import Any

from ninja import Query, Router, Schema

from content.display import item_or_404
from content.schemas import ItemOut, describe
from content.subjects import all_subjects
from members.visitors import Request
from runtime.api import PROBLEMS, Id, Paged, Paging, Problem

router = Router(tags=["content"])


class SubjectOut(Schema):
    slug: str
    name: str
    description: str
    language: str
    kinds: list[str]


class SubjectPage(Paged):
    results: list[SubjectOut]


@router.get("/subjects", response={200: SubjectPage, PROBLEMS: Problem})
def subjects(request: Request, paging: Query[Paging]) -> dict[str, Any]:
    found = all_subjects()
    return paging.of(found[paging.window], len(found))


@router.get("/items/{item_id}", response={200: ItemOut, PROBLEMS: Problem})
def item(request: Request, item_id: Id) -> dict[str, object]:
    """One item, with its totals whether or not you have voted on it."""
    return describe(item_or_404(item_id, request.member), request.visitor.preferences)
