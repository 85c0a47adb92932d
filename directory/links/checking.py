"""Selects the links that are due for a check, and stores what each check found."""

from datetime import timedelta
from enum import StrEnum

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from directory.filing import send_to_editors
from directory.links.models import Trouble
from directory.links.soft_404 import fell_back_to_front_page, has_changed_greatly, is_not_found_page
from directory.links.spider.fetching import PRIVATE, FailedError
from directory.links.spider.pages import Page
from directory.links.spider.scheduler import Result
from directory.models import FiledBy, Link, LinkStatus, Review

FAILURES_TO_HIDE = 3
RETRY_AFTER = timedelta(days=1)

_LISTED = Q(status=LinkStatus.LISTED)
_HIDDEN_AS_DEAD = Q(status=LinkStatus.HIDDEN, failures__gte=FAILURES_TO_HIDE) & ~Q(
    filed_by=FiledBy.EDITOR, topic=None
)
_WATCHED = _LISTED | _HIDDEN_AS_DEAD


class VisitOutcome(StrEnum):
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
def record_visit(link_id: int, result: Result) -> VisitOutcome:
    """The link is read afresh: an editor may have moved or hidden it during the visit."""
    link = Link.objects.select_for_update().filter(_WATCHED, pk=link_id).first()
    if link is None:
        return VisitOutcome.SKIPPED
    if isinstance(result, Page):
        Trouble.objects.filter(link=link).delete()
        outcome = _take_page(link, result)
    else:
        Trouble(link=link, reason=str(result)).save()
        outcome = _count_failure(link) if isinstance(result, FailedError) else VisitOutcome.SKIPPED
    link.checked = timezone.now()
    link.save()
    if outcome is VisitOutcome.CHANGED:
        send_to_editors(link, Review.CHANGED)
    return outcome


def _seems_replaced(link: Link, page: Page) -> bool:
    """Compare with the last text. On the first visit, look for signs of a soft 404 instead."""
    if link.page_text:
        return has_changed_greatly(link.page_text, page.text)
    is_suspect = is_not_found_page(page) or fell_back_to_front_page(link.url, page)
    return is_suspect and bool(page.text)


def _take_page(link: Link, page: Page) -> VisitOutcome:
    outcome = VisitOutcome.REVIVED if link.status == LinkStatus.HIDDEN else VisitOutcome.READ
    if _seems_replaced(link, page):
        outcome = VisitOutcome.CHANGED
    else:
        link.title = link.title or page.title
        link.description = link.description or page.description
    if link.filed_by == FiledBy.MACHINE and page.text != link.page_text:
        link.filed_by = FiledBy.NOBODY  # So that it is classified again.
    link.page_text, link.status, link.failures = page.text, LinkStatus.LISTED, 0
    return outcome


def _count_failure(link: Link) -> VisitOutcome:
    link.failures = min(link.failures + 1, FAILURES_TO_HIDE)
    if link.failures < FAILURES_TO_HIDE or link.status == LinkStatus.HIDDEN:
        return VisitOutcome.FAILED
    link.status = LinkStatus.HIDDEN
    return VisitOutcome.HIDDEN
