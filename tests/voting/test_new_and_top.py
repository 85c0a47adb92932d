import re
from datetime import timedelta

import pytest
from django.utils import timezone

from content.models import Item, Status
from members.preferences import DEFAULTS
from members.visitors import change_preferences
from participation.moderation.merging import merge
from tests.cast import client_of, make_item, make_subject, visitor_behind, vote
from voting.listing import best_of
from voting.models import Vote
from voting.views.browsing import PAGE_SIZE

HTMX = {"HX-Request": "true"}


def ago(**time):
    return timezone.now() - timedelta(**time)


def listed(response):
    return [entry.item for entry in response.context["entries"]]


def press(client, item, page="/new/", headers=None, **button):
    form = {"next": page, **button}
    return client.post(f"/i/{item.pk}/list-vote/", form, headers=headers, follow=True)


def undo_button(response):
    return re.search(r'name="undo" value="([^"]+)"', response.text)[1]


def test_the_newest_come_first_by_the_date_that_they_show(jokes, client):
    today, imported = make_item(jokes), make_item(jokes, created=ago(days=400))
    other = make_item(make_subject("Quotes"), created=ago(days=1))
    make_item(jokes, status=Status.WAITING)
    assert listed(client.get("/new/")) == [today, other, imported]
    assert listed(client.get("/new/?subject=jokes")) == [today, imported]
    assert client.get("/new/?subject=none").status_code == 404


def test_the_starter_pack_follows_a_chats_old_posts_in_their_language(jokes, client, member):
    greek = make_subject("Κόμικς", language="el")
    english = make_item(jokes, created=ago(days=400))
    pack = [make_item(greek) for _ in range(PAGE_SIZE)][::-1]
    assert listed(client.get("/new/"))[0] == english
    post, later_import = make_item(greek, uploader=member, created=ago(days=900)), make_item(jokes)
    first = client.get("/new/")
    press(client, post, value=7)
    second = client.get(first.context["next_page"])
    assert listed(first) + listed(second) == [later_import, post, english, *pack]
    assert listed(client.get("/new/", HTTP_ACCEPT_LANGUAGE="en,el"))[2] == pack[0]


@pytest.mark.parametrize("path", ["/new/", "/top/"])
def test_a_hidden_subject_shows_only_when_asked_for_by_name(jokes, client, path):
    item = make_item(jokes)
    vote(item, 9)
    vote(make_item(jokes, mature=True), 9)
    change_preferences(visitor_behind(client), hidden_subjects=[jokes.pk])
    assert listed(client.get(path)) == []
    assert listed(client.get(path + "?subject=jokes")) == [item]


def test_pages_of_the_newest_have_no_gap_or_repeat_as_items_come_and_go(jokes, client):
    moment = timezone.now()
    items = [make_item(jokes, created=moment) for _ in range(2 * PAGE_SIZE)][::-1]
    first = client.get("/new/")
    make_item(jokes)
    Item.objects.filter(pk__in=[items[0].pk, items[PAGE_SIZE - 1].pk]).delete()
    second = client.get(first.context["next_page"])
    assert listed(first) + listed(second) == items
    assert not second.context["next_page"]


def test_pages_of_the_best_have_no_gap_or_repeat_as_votes_reorder_them(jokes, client):
    items = [make_item(jokes) for _ in range(PAGE_SIZE + 3)]
    for item in items:
        vote(item, 7)
    first = client.get("/top/")
    riser = next(item for item in items if item not in listed(first))
    vote(riser, 10, 10)
    for item in listed(first):
        press(client, item, headers=HTMX, value=1)
    second = client.get(first.context["next_page"])
    assert sorted(item.pk for item in listed(first) + listed(second)) == [i.pk for i in items]
    assert (listed(second)[0], second.context["first_rank"]) == (riser, PAGE_SIZE + 1)


def test_the_best_of_each_period_go_by_merit(jokes, client):
    lone, liked, poor, awful = [make_item(jokes) for _ in range(4)]
    week, month, ever = [make_item(jokes, created=ago(days=days)) for days in (3, 20, 90)]
    make_item(jokes)
    for item, values in {lone: [10], liked: [8] * 5, poor: [4] * 9, awful: [1]}.items():
        vote(item, *values)
    for item, times in {week: 5, month: 6, ever: 7}.items():
        vote(item, *[9] * times)
    day = [liked, lone, poor, awful]
    expected = {"day": [], "week": [week], "month": [month, week], "all": [ever, month, week]}
    for period, older in expected.items():
        assert listed(client.get(f"/top/?period={period}")) == older + day
    assert best_of(DEFAULTS, ago(days=30), ago(days=1)) == [month.pk, week.pk]
    assert best_of(DEFAULTS, ago(days=1), limit=1) == [liked.pk]


def test_a_quiet_site_opens_its_best_at_a_period_that_has_some(jokes, client):
    old = make_item(jokes, created=ago(days=90))
    vote(old, 8)
    assert listed(client.get("/top/")) == [old]
    assert listed(client.get("/top/?period=week")) == []


def test_a_subject_of_pictures_is_a_grid(jokes, client):
    files = {"kind": "picture", "media_file": "a.webp", "thumbnail_file": "b.webp"}
    picture, joke = make_item(make_subject("Memes"), **files), make_item(jokes)
    grids = ["/new/?subject=memes", "/new/?view=grid"]
    for url in [*grids, "/new/?subject=memes&view=list", "/new/?subject=jokes&view=grid"]:
        page = client.get(url)
        assert ('class="plain wall"' in page.text) == (url in grids)
        assert listed(page) == [joke if "jokes" in url else picture]


@pytest.mark.parametrize("headers", [None, HTMX])
def test_the_average_is_hidden_among_the_newest_until_you_vote(jokes, client, headers):
    item = make_item(jokes)
    vote(item, 9, 9)
    assert "9.0" not in client.get("/new/").text.partition("<main")[2]
    assert "9.0 from 2 votes" in client.get("/top/").text
    voted = press(client, item, headers=headers, value=3)
    assert "7.0 from 3 votes" in voted.text
    undone = press(client, item, headers=headers, undo=undo_button(voted))
    assert "Vote to see the average" in undone.text
    assert Vote.objects.count() == 2


def test_authors_see_their_average_and_no_buttons(jokes, member):
    vote(make_item(jokes, uploader=member), 9, 9)
    page = client_of(member).get("/new/").text
    assert "9.0 from 2 votes" in page
    assert 'name="value"' not in page


@pytest.mark.parametrize("headers", [None, HTMX])
def test_undo_brings_back_the_vote_before_and_acts_once(jokes, client, headers):
    item = make_item(jokes)
    press(client, item, value=9)
    before = Vote.objects.values("value", "time").get()
    version = undo_button(press(client, item, headers=headers, value=2))
    press(client, item, headers=headers, undo=version)
    assert (
        "no longer as the page showed it"
        in press(client, item, "/new/", headers, undo=version).text
    )
    assert Vote.objects.values("value", "time").get() == before


def test_without_javascript_a_vote_returns_to_the_same_items(jokes, client):
    for _ in range(PAGE_SIZE + 1):
        vote(make_item(jokes), 7)
    page = client.get("/top/")
    item = listed(page)[0]
    after = press(client, item, page.context["this_page"], value=1)
    assert after.redirect_chain[0][0].endswith(f"#item-{item.pk}")
    assert listed(after) == [*listed(page)[1:], item]
    assert undo_button(after)


def test_a_stale_list_follows_a_merge_and_explains_a_removal(jokes, client, moderator):
    kept, repost, gone = make_item(jokes), make_item(jokes), make_item(jokes)
    merge(repost.pk, kept.pk, moderator)
    voted = press(client, repost, headers=HTMX, value=8)
    assert Vote.objects.get().item == kept
    press(client, repost, headers=HTMX, undo=undo_button(voted))
    assert not Vote.objects.exists()
    Item.objects.filter(pk=gone.pk).change(status=Status.REMOVED)
    refused = press(client, gone, headers=HTMX, value=8)
    assert (refused.status_code, refused["HX-Retarget"]) == (404, "find .outcome")
    assert "There is no such item." in press(client, gone, value=8).text


def test_a_vote_leads_back_only_to_a_list(jokes, client):
    after = press(client, make_item(jokes), "//example.com/new/", value=5)
    assert after.redirect_chain[0][0].startswith("/new/?")
