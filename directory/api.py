from typing import Any

from ninja import Query, Router, Schema
from pydantic import create_model

from content.display import items_for
from content.schemas import ItemOut, describe
from directory.browsing import ItemsByTopic, topic_links
from directory.models import Link, Topic
from directory.redirects import topic_or_404
from directory.topics import topic_paths
from members.visitors import Request
from runtime.api import PROBLEMS, Id, Paged, Paging, Problem
from runtime.languages import translated_name_fields

router = Router(tags=["directory"])


# A field for each further language, such as `french_name`.
_name_fields: dict[str, Any] = dict.fromkeys(translated_name_fields().values(), (str, ...))
TranslatedNames = create_model("TranslatedNames", __base__=Schema, **_name_fields)


class TopicOut(TranslatedNames):  # type: ignore[misc, valid-type]
    id: int
    parent: int | None
    name: str
    path: str
    items: int
    links: int


class TopicPage(Paged):
    results: list[TopicOut]


class TopicItemPage(Paged):
    results: list[ItemOut]


class LinkOut(Schema):
    id: int
    address: str
    title: str
    description: str

    @staticmethod
    def resolve_address(link: Link) -> str:
        return link.url


class LinkPage(Paged):
    results: list[LinkOut]


@router.get("/topics", response={200: TopicPage, PROBLEMS: Problem})
def topics(request: Request, paging: Query[Paging]) -> dict[str, Any]:
    """Every topic, oldest first. The counts include its sub-topics."""
    found = list(Topic.objects.order_by("pk")[paging.window])
    return paging.of(_describe(request, found), Topic.objects.count())


@router.get("/topics/{topic_id}", response={200: TopicOut, PROBLEMS: Problem})
def topic(request: Request, topic_id: Id) -> TopicOut:
    """The id of a merged topic gives the topic that it was merged into, here and below."""
    return _describe(request, [topic_or_404(topic_id)])[0]


@router.get("/topics/{topic_id}/items", response={200: TopicItemPage, PROBLEMS: Problem})
def topic_items(request: Request, topic_id: Id, paging: Query[Paging]) -> dict[str, Any]:
    """The items in the topic and its sub-topics, best first."""
    preferences = request.visitor.preferences
    ids = ItemsByTopic(preferences)[topic_or_404(topic_id).pk]
    items = items_for(ids[paging.window].tolist(), preferences)
    return paging.of([describe(item, preferences) for item in items], len(ids))


@router.get("/topics/{topic_id}/links", response={200: LinkPage, PROBLEMS: Problem})
def links(request: Request, topic_id: Id, paging: Query[Paging]) -> dict[str, Any]:
    """The topic's own links, without those of its sub-topics."""
    found = topic_or_404(topic_id)
    return paging.of(
        topic_links(found, paging.window, request.visitor.preferences), found.own_link_count
    )


def _describe(request: Request, found: list[Topic]) -> list[TopicOut]:
    paths = topic_paths([topic.pk for topic in found])
    items = ItemsByTopic(request.visitor.preferences)
    return [
        TopicOut(
            id=topic.pk,
            parent=topic.parent_id,
            name=topic.name,
            **topic.translated_names,
            path=paths.get(topic.pk, ""),
            items=len(items[topic.pk]),
            links=topic.link_count,
        )
        for topic in found
    ]
