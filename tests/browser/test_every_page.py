"""What holds for every kind of page. A page that is linked from anywhere is covered."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.chromium import DESKTOP, PHONE, set_theme
from tests.browser.crawl import ROLES
from tests.browser.page_templates import pages_never_shown
from tests.browser.sample_site import SHORT
from tests.browser.scenes import STAGED_ERRORS

WCAG_22_AA = {"type": "tag", "values": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}
# A theme changes nothing but colours, so the other rules need not run again for the last one.
COLOURS = {"type": "rule", "values": ["color-contrast", "link-in-text-block"]}
TRIALS = (
    ("light", DESKTOP, WCAG_22_AA),
    ("contrast", DESKTOP, COLOURS),
    ("dark", PHONE, WCAG_22_AA),
)
# They need a site that is new or closed: see tests/myfreddy/test_moving_in.py.
ON_ANOTHER_SITE = {"setup.html", "account/signup_closed.html"}
AXE = Axe().axe_script


def test_no_link_is_broken(kinds_of_page):
    assert [found for found in kinds_of_page if found.status != 200] == []


def test_every_page_is_within_three_clicks_of_home(kinds_of_page):
    assert {"voting:history", "account_login", "admin:index"} <= {f.name for f in kinds_of_page}
    # An empty state is the same page, and the crawl may first meet one anywhere.
    pages = [found for found in kinds_of_page if not found.name.endswith("-empty")]
    assert [found for found in pages if found.clicks > 3] == []


@pytest.mark.slow
@pytest.mark.parametrize("role", ROLES)
def test_every_page_is_accessible_in_every_theme_and_fits_a_phone(open_page, kinds_of_page, role):
    page, faults = open_page(role, reduced_motion="reduce"), []
    for found in kinds_of_page:
        if found.role == role:
            found.show(page)
            faults += [f"{found.name}: {fault}" for fault in faults_of(page)]
    assert not faults, "\n".join(faults)


@pytest.mark.slow
def test_no_page_is_left_out_and_each_fits_a_phone_in_greek(open_page, kinds_of_page, site_folder):
    options = {"locale": "el", "viewport": PHONE, "reduced_motion": "reduce"}
    pages, too_wide = {role: open_page(role, **options) for role in ROLES}, []
    for found in kinds_of_page:
        found.show(pages[found.role])
        too_wide += [found.name] * scrolls_sideways(pages[found.role])
    assert too_wide == []
    staged = {f"{status}.html" for status in STAGED_ERRORS}
    assert pages_never_shown(site_folder) <= staged | ON_ANOTHER_SITE


@pytest.mark.parametrize("path", ["/", "/topics/", "/add/"])
def test_a_main_page_is_accessible_in_every_theme_and_fits_a_phone(open_page, path):
    page = open_page("member", reduced_motion="reduce")
    assert page.goto(path).ok
    assert faults_of(page) == []


def test_the_message_about_a_failed_vote_is_accessible(open_page):
    page = open_page(reduced_motion="reduce")
    page.goto(f"/i/{SHORT}/")
    page.context.set_offline(True)
    page.keyboard.press("3")
    page.get_by_role("alert").wait_for()
    assert faults_of(page) == []


def faults_of(page):
    page.evaluate(AXE)
    faults = []
    for theme, screen, rules in TRIALS:
        page.set_viewport_size(screen)
        set_theme(page, theme)
        # Half under the sticky ballot, a longish item's links would count as too small.
        page.evaluate("document.querySelector('.item > footer')?.scrollIntoView({block: 'end'})")
        violations = page.evaluate(
            "runOnly => axe.run({runOnly, preload: false, resultTypes: ['violations']})"
            ".then(results => results.violations)",
            rules,
        )
        faults += [
            f"{theme}: {violation['id']}: {node['html'][:120]}"
            for violation in violations
            for node in violation["nodes"][:3]
        ]
    if scrolls_sideways(page):
        faults.append("scrolls sideways on a phone")
    return faults


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth") > PHONE["width"]
