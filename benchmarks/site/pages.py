"""Every kind of page that links lead to, and every API call, with the cache table emptied."""

import re
import sqlite3
from collections import deque
from contextlib import closing
from functools import partial
from urllib.parse import quote, urljoin, urlsplit

import psycopg2

from benchmarks.site.browser import Browser
from benchmarks.site.report import Report
from benchmarks.site.servers import Server
from benchmarks.site.voting import Yardstick

UNLINKED = [
    "/",
    "/history/",
    "/i/7/ahead/",
    "/i/7/ahead/?from=all",
    "/search/?q=docter+frog",
    "/search/?q=kalos+xronos",
    "/admin/",
    "/sitemap.xml",
    "/api/subjects",
    "/api/items?subject=jokes",
    "/api/items?subject=jokes&order=best",
    "/api/items/7",
    "/api/items/7/related",
    "/api/votes",
    "/api/search?q=docter+frog",
    "/api/predictions?item=7&item=8",
    "/api/recommendations?subject=jokes",
    "/api/topics",
]
# Links lead to the first page of a kind, which may be nearly empty. The parameter only names these.
FULLEST = {
    "/topics/{}/?fullest=": "SELECT id FROM directory_topic ORDER BY own_link_count DESC",
    "/i/{}/comments/?fullest=": (
        "SELECT item_id FROM comments_comment GROUP BY item_id ORDER BY COUNT(*) DESC"
    ),
}
CALLS, ROUNDS, BASELINE_VOTES = 3, 5, 5


def time_pages(server: Server, yardstick: Yardstick, people: dict, report: Report) -> None:
    worst: dict[str, tuple[float, float, str]] = {}
    fullest = [address.format(*_run(server, sql)[0]) for address, sql in FULLEST.items()]
    for person, cookies in people.items():
        browser = Browser(server.port, cookies)
        for kind, address in _one_of_each_kind(browser, UNLINKED + fullest).items():
            if person == "admin" and kind in worst:
                continue

            def fetch(browser: Browser = browser, address: str = address) -> None:
                _empty_cache(server)
                browser.request(address)

            measure = partial(server.cpu_per_call, fetch, CALLS)
            _, milliseconds, ratio = yardstick.beside(measure, ROUNDS, BASELINE_VOTES)
            worst[kind] = max(worst.get(kind, (0, 0, "")), (ratio, milliseconds, person))
    report.section("Pages and API calls, slowest first", "Address", "Slowest for", "ms", "Ratio")
    for kind, (ratio, milliseconds, person) in sorted(worst.items(), key=lambda row: -row[1][0]):
        report.row(f"`{kind}`", person, milliseconds, ratio)


def _one_of_each_kind(browser: Browser, starts: list[str]) -> dict[str, str]:
    found: dict[str, str] = {}
    waiting, tried = deque(starts), set()
    while waiting:
        address = waiting.popleft()
        if (kind := _kind(address)) in tried:
            continue
        tried.add(kind)
        response = browser.request(address)
        assert response.status < 500, address
        links = browser.links() if response.status == 200 else [response.getheader("Location", "")]
        if response.status == 200:
            found[kind] = address
        local = [link for link in links if link and not urlsplit(link).scheme]
        waiting += [quote(urljoin(address, link), safe="%/?&=+") for link in local]
    return found


def _kind(address: str) -> str:
    parts = urlsplit(address)
    path = re.sub(r"^/(s|u)/[^/]+", r"/\1/NAME", re.sub(r"\b\d+\b", "ID", parts.path))
    names = sorted(set(re.findall(r"(\w+)=", parts.query)) - {"next", "_changelist_filters"})
    return f"{path}?{'&'.join(names)}" if names and not path.startswith("/admin/") else path


def _empty_cache(server: Server) -> None:
    _run(server, "DELETE FROM myfreddy_cacheentry")


def _run(server: Server, sql: str) -> list[tuple]:
    url = server.site.environment["DATABASE_URL"]
    path = server.site.folder / "myfreddy.sqlite3"
    with closing(psycopg2.connect(url) if url else sqlite3.connect(path, timeout=60)) as connection:
        cursor = connection.cursor()
        cursor.execute(sql)
        rows = cursor.fetchall() if cursor.description else []
        connection.commit()
        return rows
