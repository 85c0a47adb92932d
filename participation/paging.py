"""A page of rows that are shown with many joins."""

from typing import Any, TypeVar

from django.core.paginator import Page, Paginator
from django.db.models import Model, QuerySet
from django.http import HttpRequest

M = TypeVar("M", bound=Model)


def page_of(request: HttpRequest, rows: QuerySet[M], size: int) -> Page[M]:
    """The page's ids are found first, or the database would join every row that it skips."""
    return page_among(request, rows.values_list("pk", flat=True), rows, size)


def page_among(request: HttpRequest, ids: Any, rows: QuerySet[M], size: int) -> Page[M]:
    """A page of a list or query of ids, with those of `rows` that they name."""
    page: Page[Any] = Paginator(ids, size).get_page(request.GET.get("page"))
    found = rows.order_by().in_bulk(list(page))
    page.object_list = [found[pk] for pk in page if pk in found]
    return page
