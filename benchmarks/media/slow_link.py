"""A phone on a link of 1.6 Mbit/s and 150 ms: python -m benchmarks.media.slow_link DATA

Times a first visit, and a tap until the next picture is decoded, in Chromium against the production
server. Chromium's throttling delays each request, but adds nothing for opening a connection.
"""

import argparse
import random
import shutil
import tempfile
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import Browser, Page

from benchmarks.media.memes import held_out
from tests.browser.chromium import launched
from tests.servers import Site

LINK = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 93_750}
PHONE = {"viewport": {"width": 390, "height": 664}, "device_scale_factor": 3, "is_mobile": True}
LOOKING_MILLISECONDS = 2000
ADD_COPIES = """
from content.media import screen_copies
while screen_copies.backlog().exists():
    screen_copies.add_to_batch()
"""
WATCH = """
window.shifted = 0;
new PerformanceObserver((list) => list.getEntries().forEach((shift) => (shifted += shift.value)))
  .observe({ type: "layout-shift", buffered: true });
addEventListener("click", (tap) => {
  const after = (name) => new Promise((resolve) => addEventListener(name, resolve, { once: true }));
  const decoded = async (picture) => {
    await picture.decode();
    return performance.now() - tap.timeStamp;
  };
  const page = after("htmx:afterSwap").then(() => decoded(document.querySelector(".item-media")));
  const early = after("htmx:beforeRequest").then(() => decoded(document.querySelector(".early")));
  window.waited = Promise.all([Promise.any([early, page]), page]);
}, true);
"""
# The page is painted, its picture has arrived, and so have the scripts.
READY = """() => {
  const picture = document.querySelector("img.item-media");
  return Math.max(
    performance.getEntriesByName("first-contentful-paint")[0].startTime,
    performance.getEntriesByType("navigation")[0].domContentLoadedEventEnd,
    picture ? performance.getEntriesByName(picture.currentSrc)[0].responseEnd : 0,
  );
}"""


def new_phone(browser: Browser, *, looks_ahead: bool = True) -> Page:
    page = browser.new_page(has_touch=True, **PHONE)
    page.add_init_script(WATCH)
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", LINK)
    session.send("Network.setBlockedURLs", {"urls": [] if looks_ahead else ["*/ahead/*"]})
    return page


def first_visits(browser: Browser, url: str, count: int) -> str:
    times, shifts = [], []
    for _ in range(count):
        with new_phone(browser) as page:
            page.goto(url)
            page.wait_for_timeout(300)
            times.append(page.evaluate(READY))
            shifts.append(page.evaluate("shifted"))
    return f"median {median(times):.0f} ms, worst {max(times):.0f}, layout shift {max(shifts):.4f}"


def taps(browser: Browser, url: str, count: int, *, looks_ahead: bool) -> str:
    values, times = random.Random(1), []
    with new_phone(browser, looks_ahead=looks_ahead) as page:
        page.goto(url)
        for _ in range(count):
            page.wait_for_timeout(LOOKING_MILLISECONDS)
            page.tap(f"#vote-{values.randint(1, 10)}")
            times.append(page.evaluate("waited"))
        received = page.evaluate("performance.getEntriesByType('resource').map(r => r.toJSON())")
    shown, complete = zip(*times, strict=True)
    pictures = sum(each["transferSize"] for each in received if "/media/" in each["name"])
    return (
        f"median {median(shown):.0f} ms, 90th percentile {quantiles(shown, n=10)[-1]:.0f}; "
        f"the rest of the page {median(complete):.0f} ms; "
        f"{pictures / (count + 1) / 1000:.0f} KB of pictures for each one seen"
    )


def fill(site: Site, memes: list[Path]) -> None:
    folder = site.folder.with_name("memes")
    folder.mkdir()
    for path in memes:
        shutil.copy(path, folder)
    site.run("starter_pack", "load")
    site.run("import_items", folder, "--subject", "Memes")
    site.run("shell", "-c", ADD_COPIES)
    site.run("retrain")


def report(address: str, visits: int, votes: int) -> None:
    with launched() as browser:
        first_visits(browser, f"{address}/s/memes/", 1)  # The server's first pages are slow.
        for path in ("/", "/s/memes/", "/s/jokes/"):
            print(f"First visit to {path}:", first_visits(browser, address + path, visits))
        for name, looks_ahead in (("Tap to the next picture", True), ("Not fetched ahead", False)):
            print(f"{name}:", taps(browser, f"{address}/s/memes/", votes, looks_ahead=looks_ahead))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--memes", type=int, default=200)
    parser.add_argument("--visits", type=int, default=9)
    parser.add_argument("--votes", type=int, default=40)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        site = Site(Path(scratch, "site"), MYFREDDY_READ_PICTURES="off")
        fill(site, held_out(arguments.data, arguments.memes))
        with site.serving() as address:
            report(address, arguments.visits, arguments.votes)
