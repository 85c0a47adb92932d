import pytest
from django.test import Client

from content.models import Item
from members.models import Access, SiteSettings
from participation.challenges.models import Challenge, Reply
from participation.moderation.banning import ban
from tests.cast import client_of, make_item, visitor_behind
from tests.members.actions import sign_in
from tests.participation.challenges.playing import accept, answer, ticked
from voting.ballot import cast

NEW = "/challenge/new/"


def test_the_link_shows_only_the_ticked_votes_and_the_form_says_so(maker, member, jokes):
    visitor = visitor_behind(maker, member)
    cast(visitor, make_item(jokes, "After dark", mature=True), 10)
    form = maker.get(NEW)
    assert "Anyone who has the link can see your name and the votes that you tick." in form.text
    assert "After dark" not in form.text
    link = maker.post(NEW, {"votes": ticked(form)[:6]}).url
    cast(visitor, Item.objects.get(title="Item 10"), 1)
    rounds = answer(Client(), link).context["compared"].rounds
    assert {each.item.title: each.makers_vote for each in rounds} == {
        f"Item {value}": value for value in range(5, 11)
    }


def test_the_suggested_ten_span_their_votes(maker, member, jokes):
    for _ in range(15):
        cast(visitor_behind(maker, member), make_item(jokes), 7)
    values = [int(choice.split(":")[1]) for choice in ticked(maker.get(NEW))]
    assert (len(values), max(values), min(values)) == (10, 10, 1)


def test_a_vote_that_changed_since_the_form_is_not_shared(maker, member):
    votes = ticked(maker.get(NEW))
    cast(visitor_behind(maker, member), Item.objects.get(title="Item 10"), 1)
    assert "has changed" in maker.post(NEW, {"votes": votes}).text
    assert "You chose 1." in maker.post(NEW, {"votes": votes[-1:] * 10}).text
    assert not Challenge.objects.exists()


def test_someone_with_few_votes_is_sent_to_vote(client, db):
    assert "Start voting" in client.get(NEW).text
    assert client.post(NEW, {"name": "Al"}).status_code == 200


def test_a_guest_is_marked_and_signing_in_reveals_no_account(client, maker, newcomer):
    for item in Item.objects.all():
        cast(visitor_behind(client), item, 5)
    link = client.post(NEW, {"votes": ticked(client.get(NEW)), "name": " mem\u202eber "}).url
    sign_in(client, "newcomer")
    assert "Your challenge" in client.get(link).text
    invitation = Client().get(link).text
    assert "member challenges you" in invitation
    assert "typed by a guest" in invitation
    assert "newcomer" not in invitation


def test_only_its_maker_revokes_it_and_then_nothing_is_left(client, maker, link):
    result = answer(client, link).context["reply"].get_absolute_url()
    revoke = f"/challenge/{Challenge.objects.get().pk}/revoke/"
    assert client.post(revoke).status_code == 404
    maker.post(revoke)
    assert (client.get(link).status_code, client.get(result).status_code) == (404, 404)
    assert not Reply.objects.exists()
    assert visitor_behind(client).votes.count() == 10


def test_a_ban_closes_the_link(client, link, member, moderator):
    ban(member, moderator, "Spam")
    assert client.get(link).status_code == 404


def test_on_a_private_site_the_friend_signs_in_first(client, link, newcomer):
    SiteSettings(access=Access.PRIVATE).save()
    assert client.get(link).url == f"/accounts/login/?next={link}"
    assert answer(client_of(newcomer), link).context["reply"].full_name == "newcomer"


@pytest.mark.parametrize("name", ["", " ", "\u200b", "x" * 31, "a\0"])
def test_a_guest_needs_a_name(client, link, name):
    assert accept(client, link, name).context["form"].errors["name"]
