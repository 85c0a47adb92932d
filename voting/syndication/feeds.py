"""Atom feeds of each subject's new and best items."""

import re
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.feedgenerator import Atom1Feed, Enclosure
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from content.display import items_for, title_for
from content.media.kinds import content_type_of
from content.media.storage import size_of
from content.models import Item
from content.subjects import all_subjects, subject_or_404
from content.visibility import is_veiled
from members.models import SiteSettings
from members.preferences import Preferences
from members.visitors import Request
from runtime.reversing import absolute_url
from voting.item_pools import pool_of
from voting.rankings import ranking
from voting.syndication.caching import same_for_everyone

ENTRIES = 30
LONGEST_BODY = 5000
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


@require_safe
def index(request: Request) -> HttpResponse:
    return render(request, "syndication/feeds.html", {"subjects": all_subjects()})


@same_for_everyone
def feed(request: Request, slug: str, best: bool) -> HttpResponse:
    subject, site_name = subject_or_404(slug), SiteSettings.current().name
    if best:
        ids = ranking(subject.pk, Preferences(show_mature=True), best=True)
    else:
        ids = pool_of(subject.pk).ids[::-1]
    page = reverse("voting:best" if best else "voting:subject", args=[slug])
    own_url = reverse("syndication:best" if best else "syndication:new", args=[slug])
    with translation.override(subject.language):
        order = _("The best") if best else _("The newest")
        atom = Atom1Feed(
            title=_for_xml(f"{subject.name}: {order} · {site_name}"),
            link=absolute_url(request, page),
            description=_for_xml(subject.description),
            language=subject.language,
            author_name=_for_xml(site_name),
            feed_url=absolute_url(request, own_url),
            feed_guid=absolute_url(request, own_url),
        )
        for item in items_for(ids[:ENTRIES].tolist()):
            atom.add_item(**_entry(request, item))
    return HttpResponse(atom.writeString("utf-8"), content_type=atom.content_type)


def _entry(request: Request, item: Item) -> dict[str, Any]:
    """A feed reader has no preferences, so a mature item is only a link to its veiled page."""
    item_url = absolute_url(request, item.get_absolute_url())
    picture = item.media_url if item.kind == "picture" else item.poster_url
    context = {
        "item": item,
        "veiled": is_veiled(item, Preferences()),
        "item_url": item_url,
        "body": item.body[:LONGEST_BODY] + "…" * (len(item.body) > LONGEST_BODY),
        "picture": picture and absolute_url(request, picture),
    }
    return {
        "title": _for_xml(title_for(item, Preferences())),
        "link": item_url,
        "unique_id": item_url,
        "description": _for_xml(render_to_string("syndication/entry.html", context)),
        "enclosures": _enclosures(request, item),
        "pubdate": item.created,
        "updateddate": item.created,
    }


def _enclosures(request: Request, item: Item) -> list[Enclosure]:
    if is_veiled(item, Preferences()) or not item.media_url:
        return []
    try:
        length = size_of(item.media_file)
    except OSError:
        length = 0  # Feed readers take this for unknown.
    url = absolute_url(request, item.media_url)
    return [Enclosure(url, str(length), content_type_of(item.media_file))]


def _for_xml(text: str) -> str:
    return NOT_IN_XML.sub("", text)
