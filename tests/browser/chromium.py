"""The machine's own Chromium, and the screens that pages are tried on."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

PROGRAMS = ("chromium", "chromium-browser", "google-chrome")
CHROMIUM = next(filter(None, map(shutil.which, PROGRAMS)), None)
PHONE = {"width": 360, "height": 640}
DESKTOP = {"width": 1280, "height": 800}
UNWANTED_FEATURES = (
    # Each new window would load two hidden pages for its URL bar, at a cost of most of a second.
    "WebUIOmniboxPopup", "WebUIOmniboxAimPopup",
    # This list replaces Playwright's, so it repeats those that Playwright relies on.
    "AimEnabled", "AvoidCorsURLLoaderRestartOnRedirect", "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose", "HttpsFirstBalancedModeAutoEnable", "HttpsUpgrades",
    "LensOverlay", "MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints",
    "PaintHolding", "PreconnectToSearch", "ThirdPartyStoragePartitioning",
)  # fmt: skip
ARGUMENTS = [f"--disable-features={','.join(UNWANTED_FEATURES)}"]


@contextmanager
def launched():
    expect.set_options(timeout=30_000)  # A busy machine can take more than the usual 5 s.
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=CHROMIUM, args=ARGUMENTS) as browser,
    ):
        yield browser


def share_cookies(session, page, address):
    """Make the page the same visitor as a `requests` session."""
    cookies = [
        {"name": name, "value": value, "url": address} for name, value in session.cookies.items()
    ]
    page.context.add_cookies(cookies)


def set_theme(page, theme):
    page.evaluate("theme => document.documentElement.dataset.theme = theme", theme)
