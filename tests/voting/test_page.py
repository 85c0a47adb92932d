import re

import pytest
from django.shortcuts import render

from content.models import Status
from members.visitors import change_preferences
from tests.cast import client_of, make_item, visitor_behind
from voting.views import page


def steady(response):
    """The page without what is drawn at random."""
    return re.sub(r'<div id="freddy">.*?</div>|value="\w{64}"', "", response.text, flags=re.S)


@pytest.mark.parametrize("language", ["en", "el"])
def test_a_stencil_gives_each_visitor_the_page_that_plain_rendering_would(
    jokes, member, moderator, monkeypatch, language
):
    items = [
        make_item(jokes),
        make_item(jokes, "<b>Bold</b>", source="A & B"),
        make_item(jokes, "It opens…", "It opens like this.", uploader=member),
        make_item(jokes, mature=True, uploader=moderator),
        make_item(jokes, kind="picture", media_file="a.png", width=9, height=9),
        make_item(jokes, status=Status.REMOVED, uploader=member),
    ]
    clients = [client_of(who, HTTP_ACCEPT_LANGUAGE=language) for who in (None, member, moderator)]
    change_preferences(visitor_behind(clients[1], member), theme="dark", text_size="huge")
    addresses = [item.get_absolute_url() for item in items]
    for client in clients:
        client.post(f"{addresses[1]}favourite/", {"saved": "yes"}, follow=True)
        addresses.append(client.post(f"{addresses[0]}vote/?topic=1", {"value": 7}).url)
        addresses.append(client.post(f"{addresses[0]}vote/", {"value": 8}).url)

    def pages():
        return [steady(client.get(address)) for client in clients for address in addresses]

    stencilled = pages()
    monkeypatch.setattr(
        page, "render_by_stencil", lambda request, name, _, context: render(request, name, context)
    )
    assert stencilled == pages()


def test_a_renamed_subject_shows_at_once(client, jokes, item):
    client.get(item.get_absolute_url())
    jokes.name = "Giggles"
    jokes.save()
    assert "Giggles" in client.get(item.get_absolute_url()).text
