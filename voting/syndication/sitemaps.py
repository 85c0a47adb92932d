"""The sitemap, in blocks of ids, so that a URL never moves from one page of it to another.

django.contrib.sitemaps would load an object and render a template for every URL.
"""

from collections.abc import Iterable
from xml.sax.saxutils import escape

import numpy as np
from django.db.models import F
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from numpy.typing import NDArray

from content.subjects import all_subjects
from directory.models import Topic
from members.preferences import DEFAULTS
from runtime.reversing import absolute_url
from voting.item_pools import pool_of
from voting.syndication.caching import same_for_everyone

BLOCK = 5000
NAMESPACE = "http://www.sitemaps.org/schemas/sitemap/0.9"
FIXED_PAGES = ("voting:home", "directory:index", "members:rules", "members:privacy")


@same_for_everyone
def index(request: HttpRequest) -> HttpResponse:
    item_blocks = np.unique(_item_ids() // BLOCK).tolist()
    topic_blocks = Topic.objects.values_list(F("pk") / BLOCK, flat=True).distinct()
    paths = [
        reverse("syndication:pages"),
        *(reverse("syndication:items", args=[block]) for block in item_blocks),
        *(reverse("syndication:topics", args=[block]) for block in sorted(topic_blocks)),
    ]
    return _listing(request, paths, "sitemapindex", "sitemap")


@same_for_everyone
def pages(request: HttpRequest) -> HttpResponse:
    rankings = [
        reverse(name, args=[subject.slug])
        for subject in all_subjects()
        for name in ("voting:best", "voting:worst")
    ]
    return _listing(request, [*map(reverse, FIXED_PAGES), *rankings])


@same_for_everyone
def items(request: HttpRequest, block: int) -> HttpResponse:
    ids = _item_ids()
    in_block = np.sort(ids[ids // BLOCK == block]).tolist()
    return _listing(request, (reverse("voting:item", args=[pk]) for pk in in_block))


@same_for_everyone
def topics(request: HttpRequest, block: int) -> HttpResponse:
    found = Topic.objects.filter(pk__gte=block * BLOCK, pk__lt=(block + 1) * BLOCK).order_by("pk")
    in_block = found.values_list("pk", flat=True)
    return _listing(request, (reverse("directory:topic", args=[pk]) for pk in in_block))


def _item_ids() -> NDArray[np.int64]:
    pools = [pool_of(subject.pk) for subject in all_subjects()]
    shown = [pool.ids[pool.visible_mask(DEFAULTS)] for pool in pools]
    return np.concatenate([np.empty(0, np.int64), *shown])


def _listing(
    request: HttpRequest, paths: Iterable[str], root: str = "urlset", entry: str = "url"
) -> HttpResponse:
    site = absolute_url(request, "/").removesuffix("/")
    entries = "".join(f"<{entry}><loc>{escape(site + path)}</loc></{entry}>\n" for path in paths)
    if not entries:
        raise Http404
    return HttpResponse(
        f'<?xml version="1.0" encoding="UTF-8"?>\n<{root} xmlns="{NAMESPACE}">\n{entries}</{root}>',
        content_type="application/xml",
    )
