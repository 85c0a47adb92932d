from datetime import date, timedelta

import pytest
from django.test import Client

from content.models import Item, Status
from members.models import SiteSettings
from members.visitors import change_preferences
from participation.moderation.merging import merge
from tests.cast import at_once, make_item, make_subject, visitor_behind, vote
from tests.voting.daily.playing import drawn, items_with_a_crowd, set_clock, start
from voting.daily.editions import edition_of
from voting.daily.models import Edition, Question

DAY = date(2030, 3, 1)


def draw(day):
    edition = edition_of(DAY + timedelta(day), "en")
    return {question.item_id for question in edition.questions.all()}


def test_everyone_gets_the_same_five_until_the_sites_midnight(jokes, monkeypatch):
    items_with_a_crowd(jokes, 10)
    SiteSettings(time_zone="Europe/Athens").save()
    editions = []
    for hour, minute in (9, 0), (21, 59), (22, 0):
        set_clock(monkeypatch, 1, hour, minute)
        editions.append(start(Client()).context["play"].edition)
    assert editions[0] == editions[1] != editions[2]
    assert editions[2].day == date(2030, 3, 2)


@pytest.mark.django_db(transaction=True)
def test_racing_requests_draw_once():
    subject = make_subject()
    for _ in range(12):
        make_item(subject)
    assert len(set(at_once(*[lambda: edition_of(DAY, "en")] * 4))) == 1
    assert (Edition.objects.count(), Question.objects.count()) == (1, 5)


def test_none_returns_while_others_remain_and_those_with_a_crowd_come_first(jokes):
    crowded = {item.pk for item in items_with_a_crowd(jokes, 5)}
    for _ in range(7):
        make_item(jokes)
    first, second, third = map(draw, range(3))
    assert first == crowded
    assert len(first | second | third) == 12
    assert (len(third & first), len(third & second)) == (3, 0)


def test_an_item_counts_as_used_if_its_repost_was(jokes, moderator):
    repost = make_item(jokes)
    draw(0)
    [kept] = items_with_a_crowd(jokes, 1)
    others = {make_item(jokes).pk for _ in range(5)}
    merge(repost.pk, kept.pk, moderator)
    assert draw(1) == others


def test_only_what_a_newcomer_may_see_is_drawn(jokes):
    fine = make_item(jokes)
    make_item(jokes, mature=True)
    make_item(jokes, status=Status.WAITING)
    assert draw(0) == {fine.pk}


def test_looking_draws_nothing_and_an_empty_site_says_so(client, jokes):
    assert "nothing to play yet" in start(client).text
    make_item(jokes)
    assert "nothing to play yet" not in client.get("/today/").text
    assert not Edition.objects.exists()


def test_each_reader_gets_five_in_a_language_that_they_read(jokes):
    greek = make_subject("Ανέκδοτα", language="el")
    for subject in [jokes, greek] * 5:
        make_item(subject)
    only_greek = Client()
    change_preferences(visitor_behind(only_greek), content_languages=["el"])

    def language(client, **data):
        return start(client, **data).context["item"].subject.language

    assert language(Client()) == "en"
    assert language(Client(headers={"accept-language": "el"})) == "el"
    assert language(Client(), **{"in": "el"}) == "el"
    assert language(only_greek, **{"in": "en"}) == "el"
    assert {item.subject for item in drawn("el")} == {greek}


def test_a_site_in_one_language_has_one_five_whatever_the_browser_speaks(jokes):
    items_with_a_crowd(jokes, 5)
    start(Client())
    start(Client(headers={"accept-language": "el"}))
    assert Edition.objects.count() == 1


def test_freddy_learns_from_other_items_and_never_from_the_five(jokes):
    for body, value in [("A walrus sang.", 10), ("The tax form.", 1)] * 10:
        vote(make_item(jokes, body, body, mature=True), value, value, value)
    walrus, tax = (make_item(jokes, text, text) for text in ("A walrus sang.", "The tax form."))

    def guesses(day):
        questions = edition_of(DAY + timedelta(day), "en").questions
        return dict(questions.values_list("item", "freddys_guess"))

    blind = guesses(0)
    assert blind[walrus.pk] > 6 > 5 > blind[tax.pk]
    vote(walrus, *[1] * 20)
    vote(Item.objects.get(pk=tax.pk), *[10] * 5)
    assert guesses(1) == blind
