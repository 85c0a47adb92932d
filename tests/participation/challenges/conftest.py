import pytest

from participation.challenges.models import Challenge
from tests.cast import client_of, make_item, visitor_behind
from tests.participation.challenges.playing import ticked
from voting.ballot import cast


@pytest.fixture
def maker(member, jokes):
    """A member's client, who gave 1 to "Item 1" and so on to 10."""
    client = client_of(member)
    visitor = visitor_behind(client, member)
    for value in range(1, 11):
        cast(visitor, make_item(jokes, f"Item {value}"), value)
    return client


@pytest.fixture
def link(maker):
    maker.post("/challenge/new/", {"votes": ticked(maker.get("/challenge/new/"))})
    return Challenge.objects.get().get_absolute_url()
