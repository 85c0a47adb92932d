import re

import pytest
from django.conf import settings
from django.core.management import get_commands, load_command_class

from runtime.commands import SiteCommand
from tests.servers import CHECKOUT

DOCS = CHECKOUT / "docs"
PAGES = [CHECKOUT / "README.md", CHECKOUT / "CHANGELOG.md", *sorted(DOCS.rglob("*.md"))]
MANUAL = (DOCS / "running/reference.md").read_text()


def test_the_manual_lists_every_command():
    commands = {name: load_command_class(app, name) for name, app in get_commands().items()}
    ours = {name for name, command in commands.items() if isinstance(command, SiteCommand)}
    assert ours - set(re.findall(r"^\| `(\w+)", MANUAL, re.MULTILINE)) == set()


def test_the_manual_lists_exactly_the_variables_that_are_read():
    sources = [(settings.PACKAGE / name).read_text() for name in ("settings.py", "environment.py")]
    read = set(re.findall(r'"(MYFREDDY_\w+)"', "".join(sources)))
    assert read == set(re.findall(r"`(MYFREDDY_\w+)`", MANUAL))


def test_the_operators_and_moderators_pages_stay_short():
    pages = [*DOCS.glob("running/*.md"), *DOCS.glob("moderating/*.md")]
    assert 0 < sum(len(page.read_text().split()) for page in pages) < 7000


def test_the_readme_lists_every_page():
    listed = {CHECKOUT / path for path, _anchor in links(CHECKOUT / "README.md")}
    assert set(DOCS.rglob("*.md")) - listed == set()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    for path, anchor in links(page):
        target = page.parent / path if path else page
        assert target.is_file()
        assert not anchor or anchor in anchors(target), target


def links(page):
    return re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text())


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
