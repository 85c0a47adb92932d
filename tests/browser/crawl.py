"""Finds one page of every kind by following links from home, so new pages need no listing."""

import heapq
from collections import Counter
from urllib.parse import urldefrag, urljoin, urlsplit

import requests
from django.urls import Resolver404, resolve
from selectolax.lexbor import LexborHTMLParser

from tests.browser.scenes import Scene, staged_scenes
from tests.cast import PASSWORD

ROLES = ("visitor", "member", "moderator")
# Pages of one kind differ in what they link to, so a few of each are read.
READ_OF_EACH_KIND = 4
# One of each of the admin's templates. The scenes add those that lie further from home.
ADMIN_PAGES = {"admin:index", "admin:content_item_changelist", "admin:content_item_change"}


def session_of(role, address):
    session = requests.Session()
    session.trust_env = False
    session.get(address)
    if role != "visitor":
        token = session.cookies["csrftoken"]
        form = {"login": role, "password": PASSWORD, "csrfmiddlewaretoken": token}
        session.post(f"{address}/accounts/login/", form)
        assert "sessionid" in session.cookies, f"The {role} could not sign in."
    return session


def every_kind_of_page(address, sessions):
    """Each is found under the humblest role that can reach it. Empty states count apart."""
    kinds = {}
    for role, session in sessions.items():
        for found in crawl(address, role, session):
            kinds.setdefault(found.name if found.status < 400 else found.url, found)
    return [*kinds.values(), *staged_scenes(address, sessions["moderator"])]


def crawl(address, role, session):
    """Yields the pages nearest to home first."""
    queue, seen, read = [(0, 0, f"{address}/")], set(), Counter()
    while queue:
        clicks, _, url = heapq.heappop(queue)
        name = name_of(url)
        is_skipped = name.startswith("admin:") and name not in ADMIN_PAGES
        if url in seen or is_skipped or read[name] >= READ_OF_EACH_KIND:
            continue
        seen.add(url)
        read[name] += 1
        reply = session.get(url, allow_redirects=False)
        if reply.is_redirect:
            links = [(0, reply.headers["Location"])]
        elif reply.headers["Content-Type"].startswith("text/html"):
            page = LexborHTMLParser(reply.text)
            kind = f"{name}-empty" if page.css_first("main > .empty") else name
            yield Scene(kind, url, role, clicks, reply.status_code)
            links = links_in(page)
        else:
            continue
        for order, (cost, link) in enumerate(links):
            target = urldefrag(urljoin(url, link)).url
            if target.startswith(f"{address}/"):
                heapq.heappush(queue, (clicks + cost, order, target))


def links_in(page):
    """With the clicks that each costs: opening the menu or a fold is one more."""
    folded = {link.mem_id for link in page.css("details:not([open]) a")}
    links = [(1 + (link.mem_id in folded), link.attrs["href"]) for link in page.css("a[href]")]
    searches = page.css("form[role=search][action]")
    return links + [(1, f"{form.attrs['action']}?q=doctor") for form in searches]


def name_of(url):
    path = requests.utils.unquote(urlsplit(url).path)
    try:
        return resolve(path).view_name
    except Resolver404:
        return path
