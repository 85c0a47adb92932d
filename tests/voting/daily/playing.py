"""What a player of today's five does."""

from datetime import UTC, datetime

from django.utils import timezone
from selectolax.lexbor import LexborHTMLParser

from tests.cast import make_item, vote
from voting.daily.models import Edition


def set_clock(monkeypatch, day, hour=12, minute=0):
    now = datetime(2030, 3, day, hour, minute, tzinfo=UTC)
    monkeypatch.setattr(timezone, "now", lambda: now)


def items_with_a_crowd(subject, count, **fields):
    """Each has an average of 7."""
    items = [make_item(subject, **fields) for _ in range(count)]
    for item in items:
        vote(item, 6, 7, 8)
    return items


def start(client, **data):
    return client.post("/today/", data, follow=True)


def path_of(page):
    return page.request["PATH_INFO"]


def play_round(client, page, value=3, guess=7):
    """Returns the reveal."""
    if page.context["is_voting"]:
        client.post(path_of(page), {"value": value})
    return client.post(path_of(page), {"guess": guess}, follow=True)


def onward(client, page):
    return client.get(page.context["play"].edition.get_absolute_url(), follow=True)


def play_on(client, page, **moves):
    """Returns the result."""
    while "round" in page.context:
        page = onward(client, play_round(client, page, **moves))
    return page


def play(client, **moves):
    return play_on(client, start(client), **moves)


def drawn(language="en"):
    edition = Edition.objects.filter(language=language).latest("day")
    return [question.item for question in edition.questions.all()]


def pasted(page):
    return LexborHTMLParser(page.text).css_first("textarea").text()
