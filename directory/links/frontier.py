"""The crawl frontier: URLs found on pages. It is in the database, so a crawl can resume."""

from urllib.parse import urldefrag

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from directory.link_urls import clean_url, url_key
from directory.links.checking import VisitOutcome
from directory.links.importing import link_ids
from directory.links.models import Find
from directory.links.soft_404 import is_not_found_page
from directory.links.spider.fetching import FailedError
from directory.links.spider.pages import Page
from directory.links.spider.scheduler import Result
from directory.models import Link


def due_finds(depth: int) -> QuerySet[Find]:
    return Find.objects.filter(visited=False, depth=depth).order_by("pk")


def queue_finds(url: str, page: Page, deepest: int) -> None:
    """A found page keeps its depth once it is listed, or each crawl would reach further."""
    source = Find.objects.filter(key=url_key(url)).first()
    depth = 1 + (source.depth if source else 0)
    if depth > deepest:
        return
    urls = {url_key(found): found for found in page.links}
    listed = link_ids(list(urls))
    finds = [
        Find(key=key, url=found, depth=depth) for key, found in urls.items() if key not in listed
    ]
    Find.objects.bulk_create(finds, ignore_conflicts=True)
    Find.objects.filter(key__in=urls, depth__gt=depth).update(depth=depth)


@transaction.atomic
def record_find(find_id: int, result: Result) -> VisitOutcome:
    """A page with text is listed under the URL that it redirects to."""
    find = Find.objects.get(pk=find_id)
    find.visited = True
    find.save(update_fields=["visited"])
    if isinstance(result, FailedError):
        return VisitOutcome.FAILED
    if not isinstance(result, Page) or not result.text or is_not_found_page(result):
        return VisitOutcome.SKIPPED
    try:
        url = clean_url(urldefrag(result.url).url)
    except ValueError:
        return VisitOutcome.SKIPPED
    key = url_key(url)
    content = {"title": result.title, "description": result.description, "page_text": result.text}
    _, is_new = Link.objects.get_or_create(
        key=key, defaults={"url": url, "checked": timezone.now(), **content}
    )
    if not is_new:
        return VisitOutcome.READ
    Find.objects.update_or_create(
        key=key, defaults={"url": url, "depth": find.depth, "visited": True}
    )
    return VisitOutcome.FOUND
