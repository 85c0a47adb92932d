import re
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from content.models import Item
from directory.filing import file_items
from directory.topics import topic_at
from members.models import SiteSettings
from members.visitors import change_preferences
from participation.notifications.letters import send_due_letters
from participation.notifications.models import LetterSubscription
from tests.cast import client_of, make_item, visitor_behind, vote
from tests.members.actions import configure_mail, with_confirmed_address
from voting import ballot


@pytest.fixture
def a_week_later(settings, member, run_jobs, mailoutbox):
    """The member has subscribed. Call it for the letters that have gone out by then."""
    configure_mail(settings)
    client_of(with_confirmed_address(member)).post("/notifications/letter/", {"letter": "on"})

    def letters():
        run_jobs()
        LetterSubscription.objects.update(covered_until=timezone.now() - timedelta(days=7, hours=2))
        for _ in range(2):
            send_due_letters()
            run_jobs()
        return mailoutbox

    return letters


def picks_in(letter):
    return [int(pk) for pk in re.findall(r"https://fun.example.org/i/(\d+)/", letter.body)]


def test_the_letter_holds_only_what_they_missed_and_may_see(jokes, member, a_week_later):
    missed, voted, old = (make_item(jokes) for _ in range(3))
    for unwanted in ({"uploader": member}, {"mature": True}, {"body": "A witch"}):
        make_item(jokes, **unwanted)
    for item in Item.objects.all():
        vote(item, 9)
    Item.objects.filter(pk=old.pk).change(created=timezone.now() - timedelta(days=30))
    visitor = visitor_behind(None, member)
    ballot.cast(visitor, voted, 5)
    change_preferences(visitor, muted_words=["witches"], language="el")
    [letter] = a_week_later()
    assert picks_in(letter) == [missed.pk]
    assert "Φρέντι" in letter.body


def test_the_letter_follows_their_taste(jokes, member, a_week_later):
    visitor, groups = visitor_behind(None, member), {}
    for name, value in (("Lawyers", 2), ("Cats", 10), ("Golf", 3)):
        groups[name] = [make_item(jokes, name, f"{name} {'ha' * n}") for n in range(1, 11)]
        file_items({item.pk: topic_at(name).pk for item in groups[name]})
        for item in groups[name][:5]:
            ballot.cast(visitor, item, value)
        for item in groups[name][5:]:
            vote(item, 7)
    call_command("retrain")
    [letter] = a_week_later()
    assert set(picks_in(letter)) == {item.pk for item in groups["Cats"][5:]}


def test_there_is_no_letter_when_nothing_was_missed(jokes, a_week_later):
    assert a_week_later() == []


def test_one_click_stops_the_letter_even_on_a_private_site(jokes, a_week_later):
    vote(make_item(jokes), 9)
    SiteSettings(access="private").save()
    [letter] = a_week_later()
    headers, stranger = letter.message(), Client(enforce_csrf_checks=True)
    assert headers["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    path = re.fullmatch(r"\s*<https://fun.example.org(\S+)>", headers["List-Unsubscribe"])[1]
    assert path in letter.body
    assert "Stop the letter" in stranger.get(path).text
    assert stranger.post(path.replace("stop/", "stop/1")).status_code == 404
    assert LetterSubscription.objects.exists()
    for _ in range(2):
        assert stranger.post(path, {"List-Unsubscribe": "One-Click"}).status_code == 200
    assert len(a_week_later()) == 1


def test_the_letter_needs_a_confirmed_email(settings, member):
    configure_mail(settings)
    page = client_of(member).post("/notifications/letter/", {"letter": "on"}, follow=True)
    assert "needs a confirmed" in page.text
    assert not LetterSubscription.objects.exists()
