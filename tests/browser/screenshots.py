"""Screenshots every kind of page: python -m tests.browser.screenshots FOLDER"""

import argparse
import os
import re
import tempfile
from contextlib import nullcontext
from pathlib import Path

import django


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", default="", help="a pattern for the pages' URL names")
    parser.add_argument("--language", default="en", choices=["en", "el"])
    parser.add_argument("--theme", default="light", choices=["light", "dark", "contrast"])
    parser.add_argument("--address", help="of a sample site that is already running")
    options = parser.parse_args()

    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from tests.browser.sample_site import serving_sample_site
    from tests.servers import Site, new_database

    with tempfile.TemporaryDirectory() as data, new_database() as database_url:
        running, site = nullcontext(options.address), Site(Path(data, "site"), database_url)
        with running if options.address else serving_sample_site(site) as address:
            shoot(address, options)


def shoot(address, options):
    from tests.browser.chromium import DESKTOP, PHONE, launched, set_theme, share_cookies
    from tests.browser.crawl import ROLES, every_kind_of_page, session_of

    sessions = {role: session_of(role, address) for role in ROLES}
    with launched() as browser:
        page = browser.new_page(locale=options.language, reduced_motion="reduce")
        for found in every_kind_of_page(address, sessions):
            print(f"{found.status} {found.clicks} clicks, {found.role}: {found.name}")
            if not re.search(options.only, found.name):
                continue
            page.context.clear_cookies()
            share_cookies(sessions[found.role], page, address)
            page.set_viewport_size(DESKTOP)
            found.show(page)
            set_theme(page, options.theme)
            for screen, size in (("phone", PHONE), ("desktop", DESKTOP)):
                page.set_viewport_size(size)
                name = re.sub(r"\W+", "-", found.name)
                page.screenshot(path=options.folder / f"{name}-{screen}.png", full_page=True)


if __name__ == "__main__":
    main()
