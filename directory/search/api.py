from typing import Annotated, Any

from ninja import Field, Query, Router, Schema

from content.display import item_or_404, items_for
from content.schemas import ItemOut, ItemPage, describe
from content.search.finding import LONGEST_QUERY, MOST_RESULTS, find_items, problem_with_query
from content.subjects import subject_or_404
from content.visibility import with_subject_shown
from directory.api import LinkOut
from directory.search.links import find_links
from directory.search.relatives import DEFAULT, METHODS, relatives_of
from directory.search.topics import find_topics
from directory.topics import topic_paths
from members.visitors import Request
from runtime.api import PROBLEMS, Id, Paged, Paging, Problem
from runtime.client_ips import client_key
from runtime.refusals import Refusal

router = Router(tags=["search"])
# Generated clients name their methods after the operation ids, which 0.1.0 released like this.
SEARCH_ID, RELATED_ID = "content_search_api_search", "content_search_api_related"


class FoundTopic(Schema):
    id: int
    path: str


class SearchPage(ItemPage):
    notice: str | None
    topics: list[FoundTopic]
    links: list[LinkOut]


class RelativeOut(ItemOut):
    match: float
    matched_words: list[str]
    is_translation: bool


class RelativePage(Paged):
    results: list[RelativeOut]


@router.get("/search", response={200: SearchPage, PROBLEMS: Problem}, operation_id=SEARCH_ID)
def search(
    request: Request,
    paging: Query[Paging],
    q: Annotated[str, Field(json_schema_extra={"maxLength": LONGEST_QUERY})] = "",
    subject: str = "",
) -> dict[str, Any]:
    """Best first. `notice` says why a query that is empty or too common finds nothing.

    The first page of a search without a subject also has the `topics` and `links` that match.
    """
    query = q.strip()
    notice = problem_with_query(query)
    if notice and len(query) > LONGEST_QUERY:
        raise Refusal(notice)
    within = subject_or_404(subject) if subject else None
    preferences = with_subject_shown(request.visitor.preferences, within.pk if within else None)
    found = find_items(query, within, preferences, limit=paging.window.stop)
    results = [
        describe(item, preferences) for item in items_for(found.ids[paging.window], preferences)
    ]
    is_wide = within is None and not paging.window.start
    topic_ids = [topic.pk for topic in find_topics(query, preferences)] if is_wide else []
    paths = topic_paths(topic_ids)
    return paging.of(results, min(found.total, MOST_RESULTS)) | {
        "notice": notice,
        "topics": [{"id": pk, "path": paths[pk]} for pk in topic_ids if pk in paths],
        "links": find_links(query, preferences) if is_wide else [],
    }


@router.get(
    "/items/{item_id}/related",
    response={200: RelativePage, PROBLEMS: Problem},
    operation_id=RELATED_ID,
)
def related(
    request: Request,
    item_id: Id,
    paging: Query[Paging],
    method: Annotated[str, Field(json_schema_extra={"enum": [*METHODS]})] = DEFAULT,
) -> dict[str, Any]:
    """`match` is the method's own score. A veiled item has no relatives."""
    item, preferences = item_or_404(item_id, request.member), request.visitor.preferences
    relatives = relatives_of(item, method, preferences, client_key(request))
    results = [
        describe(other, preferences)
        | {"match": score, "matched_words": words, "is_translation": is_translation}
        for other, score, words, _, is_translation in relatives[paging.window]
    ]
    return paging.of(results, len(relatives))
