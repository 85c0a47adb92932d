"""What anyone who edits a template can rely on."""

import re

import pytest
from django.template import engines
from jinja2 import ChoiceLoader, DictLoader

from tests.world import World, patterns

GREETING = "[{{ member.username if member else 'guest' }}]"


@pytest.fixture
def edit_template(monkeypatch):
    """Replaces text in a template for the length of the test."""
    jinja = engines["jinja2"].env

    def edit(name, old, new):
        source, _path, _is_current = jinja.loader.get_source(jinja, name)
        assert old in source
        edited = DictLoader({name: source.replace(old, new, 1)})
        monkeypatch.setattr(jinja, "loader", ChoiceLoader([edited, jinja.loader]))

    return edit


def test_every_template_compiles():
    jinja = engines["jinja2"].env
    names = jinja.list_templates(filter_func=lambda name: not name.startswith("django/"))
    assert "voting/item.html" in {jinja.get_template(name).name for name in names}


def test_a_name_in_the_header_or_base_template_is_the_readers_own(db, uploads, edit_template):
    edit_template("parts/header.html", "</header>", f"header{GREETING}</header>")
    edit_template("base.html", "</main>", f"base{GREETING}</main>")
    world = World()
    urls = [
        world.address(name, arguments)
        for name, arguments in patterns()
        if not name.startswith(("admin:", "api:"))
    ]
    for role, name in [("author", "author"), ("other member", "other"), ("visitor", "guest")]:
        client, shown = world.client(role), set()
        for url in urls:
            page = client.get(url).getvalue().decode(errors="replace")
            if 'class="site-header"' in page:
                assert re.findall(r"(?:header|base)\[(\w+)\]", page) == [name, name], url
                # Unlike Django's templates, Jinja prints a method that lacks its brackets.
                assert "&lt;bound method" not in page, url
                shown.add(url)
        assert world.item.get_absolute_url() in shown
        assert len(shown) > 30

        if role != "author":
            vote_url = world.address("voting:vote", ["item_id"])
            reply = client.post(vote_url, {"value": 5}, headers={"hx-request": "true"})
            assert f"base[{name}]" in reply.text
