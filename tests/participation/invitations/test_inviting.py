from datetime import timedelta
from io import StringIO
from urllib.parse import urlsplit

import pytest
import segno
from django.core.management import CommandError, call_command
from django.utils import timezone

from members.models import FULL_WEIGHT, Access, Member, SiteSettings
from members.trust import needs_approval
from members.unclaimed import create_unclaimed
from members.visitors import visitor_of
from participation.accounts.forgetting import forget
from participation.invitations.inviting import invite
from participation.invitations.models import Invitation, Invitee
from tests.cast import PASSWORD, at_once, client_of, downloaded, make_item, make_member
from voting.models import Vote
from voting.weighing import weigh_visitors


@pytest.fixture(autouse=True)
def private(db):
    SiteSettings(access=Access.PRIVATE).save()


@pytest.fixture
def admin():
    return make_member("admin", is_staff=True, is_superuser=True)


def join(invitation, name="eve", client=None):
    client = client or client_of()
    form = {"username": name, "password1": PASSWORD}
    return client, client.post(invitation.get_absolute_url(), form)


def vote(client, item):
    client.post("/api/votes", {"item": item.pk, "value": 9}, "application/json")


def printed_link(*arguments):
    output = StringIO()
    call_command("invite", *arguments, stdout=output, stderr=StringIO())
    return urlsplit(output.getvalue().strip()).path


def test_a_members_link_and_its_qr_code_let_a_friend_in(member, admin):
    page = client_of(member).post("/invitations/", {"uses": 2, "days": 3}, follow=True)
    link, invitation = page.context["link"], Invitation.objects.get()
    assert link in page.text
    assert page.context["qr_code"] == segno.make_qr(link).svg_data_uri(scale=8, light="#fff")
    assert "member invites you" in client_of().get(link).text
    friend, _ = join(invitation)
    assert friend.get("/").status_code == 200
    assert "For 1 more person" in client_of(member).get("/invitations/").text
    listed = client_of(admin).get("/admin/invitations/invitee/?q=member").context["cl"].result_list
    assert [(row.member.username, row.inviter) for row in listed] == [("eve", member)]


@pytest.mark.parametrize("end", ["used", "expired", "revoked", "banned", "erased"])
def test_a_dead_link_admits_nobody(member, end):
    invitation = invite(member, uses=1)
    if end == "used":
        join(invitation, "first")
    elif end == "expired":
        Invitation.objects.update(expires=timezone.now() - timedelta(seconds=1))
    elif end == "revoked":
        client_of(member).post(f"/invitations/{invitation.pk}/revoke/")
    elif end == "banned":
        Member.objects.update(is_active=False)
    else:
        forget(visitor_of(member))
    assert join(invitation)[1].status_code == 404
    assert not Member.objects.named("eve")


def test_looking_a_mistake_or_a_members_click_uses_nothing_up(member):
    invitation = invite(member, uses=1)
    client_of().get(invitation.get_absolute_url())
    assert "is taken" in join(invitation, "MEMBER")[1].text
    weak = client_of().post(invitation.get_absolute_url(), {"username": "eve", "password1": "a"})
    assert "too short" in weak.text
    join(invitation, client=client_of(member))
    assert Invitation.objects.get().uses == 0


@pytest.mark.django_db(transaction=True)
def test_of_several_people_only_one_gets_the_last_use(member):
    invitation = invite(member, uses=1)
    at_once(*(lambda name=name: join(invitation, name) for name in ("ann", "bob", "cat")))
    assert (Invitee.objects.count(), Member.objects.count()) == (1, 2)


def test_invited_friends_on_one_network_post_at_once_and_weigh_in_full(member, jokes):
    invitation, item = invite(member), make_item(jokes)
    for name in ("ann", "bob", "cat"):
        vote(join(invitation, name)[0], item)
        assert not needs_approval(Member.objects.get(username=name))
    assert [vote.weight for vote in Vote.objects.all()] == [FULL_WEIGHT] * 3
    weigh_visitors()
    assert [vote.weight for vote in Vote.objects.all()] == [FULL_WEIGHT] * 3


def test_votes_from_before_joining_come_along_and_weigh_in_full(member, jokes):
    SiteSettings(access=Access.INVITE).save()
    item, clients = make_item(jokes), [client_of(), client_of()]
    for client in clients:
        vote(client, item)
    join(invite(member), client=clients[0])
    weigh_visitors()
    assert Vote.objects.get(visitor__member__username="eve").weight == FULL_WEIGHT


def test_the_admin_can_withdraw_the_trust_from_all(member, admin, jokes):
    friends = [join(invite(member), name)[0] for name in ("ann", "bob")]
    weigh_visitors()
    form = {"name": "Club", "access": "private", "approvals_needed": 2, "time_zone": "UTC"}
    assert client_of(admin).post("/admin/members/sitesettings/1/change/", form).status_code == 302
    weigh_visitors()
    item = make_item(jokes)
    for friend in friends:
        vote(friend, item)
    assert needs_approval(Member.objects.get(username="ann"))
    assert sum(vote.weight for vote in Vote.objects.all()) == 1300


def test_the_admin_can_withdraw_the_trust_from_one(member, admin):
    join(invite(member))
    eve = Member.objects.get(username="eve")
    form = {"username": "eve", "role": "member", "approvals": 0}
    form |= {"is_active": "on", "initial-is_active": "True"}
    client_of(admin).post(f"/admin/members/member/{eve.pk}/change/", form)
    eve.refresh_from_db()
    assert (needs_approval(eve), visitor_of(eve).standing) == (True, 0)


def test_a_newcomer_gains_no_trust_by_inviting_themselves(newcomer):
    join(invite(newcomer))
    eve = Member.objects.get(username="eve")
    assert (needs_approval(eve), visitor_of(eve).standing) == (True, 0)


def test_a_personal_invitation_hands_over_the_name_and_posts_once(admin, jokes):
    author = create_unclaimed("Maria")
    item = make_item(jokes, uploader=author)
    for _ in range(2):
        client_of(admin).post(f"/invitations/for/{author.pk}/")
    invitation, spare = Invitation.objects.get(), printed_link("--for", "maria")
    client, reply = join(invitation, "Maria")
    assert reply.url == "/add/"
    assert item.title in client.get("/me/").text
    assert join(invitation, "thief")[1].status_code == client_of().get(spare).status_code == 404
    assert client_of().login(username="Maria", password=PASSWORD)


def test_a_member_takes_the_posts_into_their_own_account_only_by_saying_so(newcomer, jokes):
    item = make_item(jokes, uploader=create_unclaimed("Maria"))
    link, client = printed_link("--for", "Maria"), client_of(newcomer)
    # The form of a page from before they signed in.
    assert "Are you Maria?" in client.post(link, {"username": "Maria"}).text
    client.post(link, {"take_over": ""})
    assert newcomer.items.get() == item
    assert not Member.objects.named("Maria")


def test_the_command_prints_a_link_or_names_what_is_wrong(member):
    assert client_of().get(printed_link("--uses", "300")).status_code == 200
    assert Invitation.objects.get().max_uses == 300
    for arguments, cause in [(["--days", "0"], "--days"), (["--for", "member"], "No unclaimed")]:
        with pytest.raises(CommandError, match=cause):
            printed_link(*arguments)


def test_the_command_suggests_the_names_that_a_chats_name_became(db):
    create_unclaimed("Μαρία Κ"), create_unclaimed("Μαρία Κ 🌸")
    with pytest.raises(CommandError, match="Did you mean Μαρία_Κ, Μαρία_Κ-2"):
        printed_link("--for", "Μαρία Κ")


def test_a_download_holds_no_key_and_nothing_of_those_invited(member):
    invitation = invite(member)
    join(invitation, "Evelyn")
    data = downloaded(client_of(member))
    assert "invitations.invitation.inviter" in data
    assert invitation.key not in data
    assert "Evelyn" not in data
