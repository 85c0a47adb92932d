"""Two moderators press their buttons at the same moment, each on a web process of their own."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.cast import PASSWORD
from tests.myfreddy import inside
from tests.myfreddy.inside import ask
from tests.myfreddy.traffic import submit
from tests.servers import Voter

ROUNDS = 2
SETTING_UP = f"""
from directory.topics import topic_at
from participation.moderation.merging import pair_up
from content.models import Subject
from tests.cast import *

subject = Subject.objects.get()
for name in ("anna", "boris"):
    make_member(name, is_moderator=True)
author = make_member("author", pk=100)
for number in range({ROUNDS}):
    make_item(subject, uploader=author, status="waiting")
    pair = [make_item(subject) for _ in range(2)]
    for item in pair:
        vote(item, *[7] * 25)
    pair_up(*pair)
print(topic_at("Cats").pk, topic_at("Dogs").pk)
"""


class Moderator(Voter):
    def __init__(self, url, name):
        super().__init__(url)
        assert submit(self, "/accounts/login/", login=name, password=PASSWORD).status_code == 302

    def button(self, path, selector, **typed):
        """The request that a button on that page would send."""
        page = LexborHTMLParser(self.get(f"{self.address}{path}").text)
        form = page.css_first(f"main form:has({selector})")
        fields = {each.attrs["name"]: each.attrs.get("value") for each in form.css("[type=hidden]")}
        button = form.css_first(selector)
        fields[button.attrs.get("name", "pressed")] = button.attrs.get("value", "")
        url = self.address + form.attrs.get("action", path)
        return lambda: self.post(url, fields | typed)


def race(*buttons):
    """Returns for each whether it was told that it succeeded."""
    barrier = Barrier(len(buttons))

    def press(button):
        barrier.wait()
        reply = button()
        assert reply.status_code < 500
        page = LexborHTMLParser(reply.text)
        assert page.css_first("main .notice, .errorlist")
        return bool(page.css_first(".notice.success"))

    with ThreadPoolExecutor() as pool:
        return list(pool.map(press, buttons))


@pytest.mark.slow
def test_of_two_moderators_at_once_exactly_one_succeeds(new_copy, new_host, cluster):
    database, key = cluster.new_database(), {"MYFREDDY_SECRET_KEY": "one key for both"}
    first, second = new_copy(database, **key), new_host(database, **key)
    cats, dogs = first.run("shell", "-v0", "-c", SETTING_UP).stdout.split()
    with first.serving() as one, second.serving() as other:
        anna, boris = Moderator(one, "anna"), Moderator(other, "boris")

        def exactly_one(*presses):
            buttons = [
                moderator.button(path, selector, **typed)
                for moderator, (path, selector, typed) in zip((anna, boris), presses, strict=True)
            ]
            assert sum(race(*buttons)) == 1, presses

        queue, pairs, ban = "/moderation/", "/moderation/reposts/", "/moderation/ban/100/"
        undo = ("/moderation/log/", "button.small:not(.quiet)", {})
        banning = (ban, "button.danger", {"reason": "spam", "remove_posts": "on"})
        for _ in range(ROUNDS):
            exactly_one((queue, "[value=approve]", {}), (queue, "[value=spam]", {}))
            exactly_one((pairs, "[data-key=e]", {}), (pairs, "[data-key=l]", {}))
            exactly_one(undo, undo)
            exactly_one((pairs, "[data-key=e]", {}), (pairs, "[data-key=b]", {}))
            exactly_one(banning, banning)
            exactly_one(undo, (ban, "[name=lift]", {}))
            exactly_one(
                (f"/topics/{cats}/edit/", "[value=merge]", {"target": "Dogs"}),
                (f"/topics/{dogs}/edit/", "[value=merge]", {"target": "Cats"}),
            )
            exactly_one(undo, undo)
    audit = ask(first, inside.audit)
    assert audit["miscounted"] == []
    assert [value for *_, value in audit["votes"]].count(7) == 50 * ROUNDS
    assert "Traceback" not in first.log.read_text() + second.log.read_text()
