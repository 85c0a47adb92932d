"""Which links are due for a visit, and what a visit changes."""

from datetime import timedelta
from enum import StrEnum

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from directory.filing import send_to_editors
from directory.links.models import Trouble
from directory.links.soft_404 import fell_back_to_front_page, has_changed_greatly, says_it_is_gone
from directory.links.spider.fetching import PRIVATE, FailedError
from directory.links.spider.pages import Page
from directory.links.spider.swarm import Result
from directory.models import FiledBy, Link, LinkStatus, Review

FAILURES_TO_HIDE = 3
RETRY_AFTER = timedelta(days=1)

_LISTED = Q(status=LinkStatus.LISTED)
_HIDDEN_AS_DEAD = Q(status=LinkStatus.HIDDEN, failures__gte=FAILURES_TO_HIDE) & ~Q(
    filed_by=FiledBy.EDITOR, topic=None
)
_WATCHED = _LISTED | _HIDDEN_AS_DEAD


class Verdict(StrEnum):
    READ = "read"
    FOUND = "found and listed"
    CHANGED = "changed greatly and sent to the editors"
    REVIVED = "alive again"
    FAILED = "failed"
    HIDDEN = "hidden as dead"
    SKIPPED = "skipped"


def due_links(recheck_after: timedelta, *, allow_private: bool) -> QuerySet[Link]:
    """Longest unchecked first, so a new crawl takes up where a stopped one left off."""
    now = timezone.now()
    due = Q(checked=None) | Q(checked__lt=now - recheck_after)
    due |= _LISTED & Q(failures__gt=0, checked__lt=now - RETRY_AFTER)
    if allow_private:
        due |= Q(trouble__reason=PRIVATE)
    return Link.objects.filter(_WATCHED, due).order_by(F("checked").asc(nulls_first=True), "pk")


@transaction.atomic
def record_visit(link_id: int, result: Result) -> Verdict:
    """The link is read afresh: an editor may have moved or hidden it during the visit."""
    link = Link.objects.select_for_update().filter(_WATCHED, pk=link_id).first()
    if link is None:
        return Verdict.SKIPPED
    if isinstance(result, Page):
        Trouble.objects.filter(link=link).delete()
        verdict = _take_page(link, result)
    else:
        Trouble(link=link, reason=str(result)).save()
        verdict = _count_failure(link) if isinstance(result, FailedError) else Verdict.SKIPPED
    link.checked = timezone.now()
    link.save()
    if verdict is Verdict.CHANGED:
        send_to_editors(link, Review.CHANGED)
    return verdict


def _seems_replaced(link: Link, page: Page) -> bool:
    """On a first reading there is nothing to compare with, so the page must give itself away."""
    if link.page_text:
        return has_changed_greatly(link.page_text, page.text)
    is_suspect = says_it_is_gone(page) or fell_back_to_front_page(link.address, page)
    return is_suspect and bool(page.text)


def _take_page(link: Link, page: Page) -> Verdict:
    verdict = Verdict.REVIVED if link.status == LinkStatus.HIDDEN else Verdict.READ
    if _seems_replaced(link, page):
        verdict = Verdict.CHANGED
    else:
        link.title = link.title or page.title
        link.description = link.description or page.description
    if link.filed_by == FiledBy.MACHINE and page.text != link.page_text:
        link.filed_by = FiledBy.NOBODY  # The classifier will think again.
    link.page_text, link.status, link.failures = page.text, LinkStatus.LISTED, 0
    return verdict


def _count_failure(link: Link) -> Verdict:
    link.failures = min(link.failures + 1, FAILURES_TO_HIDE)
    if link.failures < FAILURES_TO_HIDE or link.status == LinkStatus.HIDDEN:
        return Verdict.FAILED
    link.status = LinkStatus.HIDDEN
    return Verdict.HIDDEN
