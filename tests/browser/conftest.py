import pytest

from tests.browser.chromium import CHROMIUM, DESKTOP, PHONE, launched, share_cookies
from tests.browser.crawl import ROLES, every_kind_of_page, session_of
from tests.browser.sample_site import serving_sample_site


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("sample") / "site"


@pytest.fixture(scope="session")
def address(template_site, site_folder):
    """Of the sample site. All browser tests share it, each as a new visitor."""
    if CHROMIUM is None:
        pytest.skip("Browser tests need Chromium on PATH.")
    with template_site.copied_to(site_folder) as site, serving_sample_site(site) as address:
        yield address


@pytest.fixture(scope="session")
def sessions(address):
    return {role: session_of(role, address) for role in ROLES}


@pytest.fixture(scope="session")
def kinds_of_page(address, sessions):
    return every_kind_of_page(address, sessions)


# Playwright runs an event loop, in which Django refuses queries: it must not outlive the module.
@pytest.fixture(scope="module")
def browser(address):
    with launched() as browser:
        yield browser


@pytest.fixture
def open_page(browser, address, sessions):
    """Opens a fresh browser profile. A script error or a breach of the policy fails the test."""
    pages, faults = [], []

    def note_breach(message):
        if "Content Security Policy" in message.text:
            faults.append(f"{message.page.url}: {message.text}")

    def open_page(role=None, **options):
        page = browser.new_page(**{"base_url": address, "viewport": DESKTOP} | options)
        page.on("pageerror", faults.append)
        page.on("console", note_breach)
        if role:
            share_cookies(sessions[role], page, address)
        pages.append(page)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert not faults


@pytest.fixture
def page(open_page):
    return open_page()


@pytest.fixture
def phone(open_page):
    return open_page(viewport=PHONE, is_mobile=True, has_touch=True)
