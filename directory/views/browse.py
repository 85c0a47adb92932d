"""The directory's pages for everyone."""

from dataclasses import dataclass

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from content.display import items_for
from directory.browsing import ItemsByTopic, breadcrumbs, topic_links
from directory.models import Topic
from directory.redirects import topic_or_404
from directory.starting_tree import starting_names
from directory.topics import sorted_children
from members.visitors import Request

TOPICS_PER_PAGE = 60
ITEMS_PER_PAGE = 12
LINKS_PER_PAGE = 30
FIRST_LINKS = 10


@dataclass(frozen=True)
class Branch:
    name: str
    url: str
    item_count: int
    link_count: int


@require_safe
def index(request: Request) -> HttpResponse:
    items = ItemsByTopic(request.visitor.preferences)
    context = _branches(request, None, items)
    can_start = not context["branches"] and request.member and request.member.can_moderate
    context["starting_names"] = starting_names() if can_start else []
    return render(request, "directory/index.html", context)


@require_safe
def topic(request: Request, topic_id: int) -> HttpResponse:
    topic, preferences = topic_or_404(topic_id), request.visitor.preferences
    if topic.pk != topic_id:
        return redirect(topic)
    items = ItemsByTopic(preferences)
    ids = items[topic.pk]
    page = Paginator(range(len(ids)), ITEMS_PER_PAGE).get_page(request.GET.get("page"))
    context = {
        "topic": topic,
        "ancestors": breadcrumbs(topic),
        "page": page,
        "items": items_for(ids[list(page)].tolist(), preferences),
        "links": topic_links(topic, slice(FIRST_LINKS), preferences) if page.number == 1 else [],
        "has_more_links": topic.own_link_count > FIRST_LINKS,
    }
    return render(request, "directory/topic.html", context | _branches(request, topic, items))


@require_safe
def links(request: Request, topic_id: int) -> HttpResponse:
    topic = topic_or_404(topic_id)
    if topic.pk != topic_id:
        return redirect("directory:links", topic.pk)
    page = Paginator(range(topic.own_link_count), LINKS_PER_PAGE).get_page(request.GET.get("page"))
    first = (page.number - 1) * LINKS_PER_PAGE
    context = {
        "topic": topic,
        "ancestors": breadcrumbs(topic),
        "page": page,
        "links": topic_links(
            topic, slice(first, first + LINKS_PER_PAGE), request.visitor.preferences
        ),
    }
    return render(request, "directory/links.html", context)


def _branches(request: Request, parent: Topic | None, items: ItemsByTopic) -> dict[str, object]:
    page = Paginator(sorted_children(parent), TOPICS_PER_PAGE).get_page(request.GET.get("topics"))
    branches = [
        Branch(str(child), child.get_absolute_url(), len(items[child.pk]), child.link_count)
        for child in page
    ]
    return {"branches": branches, "branches_page": page}
