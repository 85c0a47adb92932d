"""Following links. The addresses still to visit are kept in the database, to outlast a stop."""

from urllib.parse import urldefrag

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from directory.addresses import address_key, clean_address
from directory.links.checking import Verdict
from directory.links.importing import link_ids
from directory.links.models import Find
from directory.links.soft_404 import says_it_is_gone
from directory.links.spider.fetching import FailedError
from directory.links.spider.pages import Page
from directory.links.spider.swarm import Result
from directory.models import Link


def due_finds(depth: int) -> QuerySet[Find]:
    return Find.objects.filter(visited=False, depth=depth).order_by("pk")


def note_finds(address: str, page: Page, deepest: int) -> None:
    """A found page keeps its depth once it is listed, or each crawl would reach further."""
    source = Find.objects.filter(key=address_key(address)).first()
    depth = 1 + (source.depth if source else 0)
    if depth > deepest:
        return
    addresses = {address_key(found): found for found in page.links}
    listed = link_ids(list(addresses))
    finds = [
        Find(key=key, address=found, depth=depth)
        for key, found in addresses.items()
        if key not in listed
    ]
    Find.objects.bulk_create(finds, ignore_conflicts=True)
    Find.objects.filter(key__in=addresses, depth__gt=depth).update(depth=depth)


@transaction.atomic
def record_find(find_id: int, result: Result) -> Verdict:
    """A page with text is listed under the address that it redirects to."""
    find = Find.objects.get(pk=find_id)
    find.visited = True
    find.save(update_fields=["visited"])
    if isinstance(result, FailedError):
        return Verdict.FAILED
    if not isinstance(result, Page) or not result.text or says_it_is_gone(result):
        return Verdict.SKIPPED
    try:
        address = clean_address(urldefrag(result.address).url)
    except ValueError:
        return Verdict.SKIPPED
    key = address_key(address)
    content = {"title": result.title, "description": result.description, "page_text": result.text}
    _, is_new = Link.objects.get_or_create(
        key=key, defaults={"address": address, "checked": timezone.now(), **content}
    )
    if not is_new:
        return Verdict.READ
    Find.objects.update_or_create(
        key=key, defaults={"address": address, "depth": find.depth, "visited": True}
    )
    return Verdict.FOUND
