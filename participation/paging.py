"""A page of rows that are shown with many joins."""

from typing import Any, TypeVar

from django.core.paginator import Page, Paginator
from django.db.models import Model, QuerySet
from django.http import HttpRequest

M = TypeVar("M", bound=Model)


def page_of(request: HttpRequest, rows: QuerySet[M], size: int) -> Page[M]:
    """The page's ids are found first, or the database would join every row that it skips."""
    ids = rows.values_list("pk", flat=True)
    page: Page[Any] = Paginator(ids, size).get_page(request.GET.get("page"))
    found = rows.order_by().in_bulk(list(page))
    page.object_list = [found[pk] for pk in page if pk in found]
    return page
