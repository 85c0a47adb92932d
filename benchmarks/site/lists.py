"""Home, /new/ and /top/, each beside the baseline's vote and page."""

import html
import re
from functools import partial

from benchmarks.site.browser import Browser
from benchmarks.site.report import Report
from benchmarks.site.servers import Server
from benchmarks.site.voting import Yardstick

LISTS = (
    "/",
    "/new/",
    "/new/?subject=jokes",
    "/top/",
    "/top/?period=all",
    "/top/?period=day&subject=jokes",
)
NEXT_PAGE = re.compile(r'rel="next nofollow" href="([^"]+)"')
CALLS, ROUNDS = 10, 7


def time_lists(server: Server, yardstick: Yardstick, people: dict, report: Report) -> None:
    report.section("The lists", "URL", "Who", "Baseline, ms", "ms", "Ratio")
    for person in ("newcomer", "member", "veteran"):
        browser = Browser(server.port, people[person])
        pages = {f"`{url}`": url for url in LISTS}
        for url in ("/new/", "/top/"):
            pages[f"`{url}`, page 10"] = _later_page(browser, url, 10)
        for name, url in pages.items():
            browser.open(url)
            measure = partial(server.cpu_per_call, partial(browser.open, url), CALLS)
            report.row(name, person, *yardstick.beside(measure, ROUNDS))


def _later_page(browser: Browser, url: str, number: int) -> str:
    for _ in range(number - 1):
        browser.open(url)
        url = html.unescape(NEXT_PAGE.findall(browser.text)[0])
    return url
