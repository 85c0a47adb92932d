"""A vote and its next page, in turns with the baseline so that both meet the same noise."""

from collections.abc import Callable
from statistics import median

from benchmarks.site.browser import Browser
from benchmarks.site.report import Report
from benchmarks.site.servers import Server
from tests.servers import wait_for

ROUNDS, VOTES_PER_ROUND = 15, 20
# Where the visitor starts, and how they vote.
WAYS = {
    "page": ("/s/jokes/", Browser.vote),
    "page, mixed stream": ("/all/", Browser.vote),
    "page, no JavaScript": ("/s/jokes/", Browser.vote_without_script),
    "API": ("/s/jokes/", Browser.vote_through_api),
}


class Yardstick:
    def __init__(self, server: Server) -> None:
        self.server = server
        self._measure(100)

    def beside(
        self, measure: Callable[[], float], rounds: int, votes: int = VOTES_PER_ROUND
    ) -> tuple[float, float, float]:
        """The medians of the baseline, of `measure`, and of their ratio in each round."""
        pairs = [(self._measure(votes), measure()) for _ in range(rounds)]
        plain, ours = zip(*pairs, strict=True)
        return median(plain), median(ours), median(b / a for a, b in pairs)

    def _measure(self, votes: int) -> float:
        browser = Browser(self.server.port)
        browser.open("/i/1/")
        return self.server.cpu_per_call(browser.vote_without_script, votes)


def time_votes(server: Server, yardstick: Yardstick, people: dict, report: Report) -> None:
    def measure(person: str, start: str, way: Callable[[Browser], None]) -> float:
        browser = Browser(server.port, people[person])
        browser.open(start)
        milliseconds = server.cpu_per_call(lambda: way(browser), VOTES_PER_ROUND)
        browser.withdraw_votes()  # Or a small site would soon have nothing new.
        return milliseconds

    def row(person: str, name: str, way: tuple) -> None:
        report.row(person, name, *yardstick.beside(lambda: measure(person, *way), ROUNDS))

    for _ in range(15):
        measure("newcomer", *WAYS["page"])
    report.section("A vote and its next item", "Who", "Through", "Baseline, ms", "ms", "Ratio")
    for person in ("newcomer", "member", "veteran"):
        for name, way in WAYS.items():
            row(person, name, way)
    _set_access(server, "private")
    try:
        row("member", "page, private site", WAYS["page"])
    finally:
        _set_access(server, "open")


def _set_access(server: Server, mode: str) -> None:
    server.site.run("access", mode)
    wait_for(lambda: (Browser(server.port).request("/new/").status == 200) == (mode == "open"))
