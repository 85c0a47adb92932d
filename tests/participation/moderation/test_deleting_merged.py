"""Deleting either item of a merge takes nothing that was made on the other."""

import io

import pytest

from content.comments.models import Comment
from content.models import Item, Status
from participation.inbox.models import Notice
from participation.moderation.merging import merge
from participation.posting.submissions import Draft, post, prepare
from tests.cast import PASSWORD, client_of, make_item, make_member, make_subject, vote
from tests.drawings import drawing
from tests.participation.accounts.test_forgetting import tables_that_hold
from tests.participation.moderation.desk import fresh
from voting.amending import recount

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(params=["delete", "forget me"])
def get_rid_of(request):
    def send(item):
        url = f"/i/{item.pk}/delete/" if request.param == "delete" else "/my-data/forget/"
        assert client_of(item.uploader).post(url, {"password": PASSWORD}).status_code == 302

    return send


@pytest.fixture
def original(jokes):
    item = make_item(jokes)
    vote(item, 9, 7)
    Comment.objects.create(item=item, author=make_member("anna"), text="A classic")
    return item


def test_the_original_is_back_when_the_kept_repost_goes(desk, original, member, get_rid_of):
    repost = make_item(original.subject, uploader=member)
    vote(repost, 1)
    merge(original.pk, repost.pk, make_member("boris", is_moderator=True))
    vote(fresh(repost), 2)
    get_rid_of(repost)
    assert (Item.objects.published().get(), fresh(original).vote_sum) == (original, 16)
    assert "A classic" in client_of().get(f"/i/{original.pk}/comments/").text
    assert "ended when the kept item was deleted" in desk.undo("merge")
    assert recount([original.pk]) == []


def test_it_waits_for_a_moderator_if_its_twin_was_removed(desk, original, member, moderator):
    repost = make_item(original.subject, uploader=member)
    merge(original.pk, repost.pk, moderator)
    desk.decide(repost, reason="offensive")
    client_of(member).post(f"/i/{repost.pk}/delete/")
    assert (fresh(original).status, fresh(original).vote_count) == (Status.WAITING, 2)


def test_a_deleted_leftover_keeps_its_url_and_what_others_made(
    desk, original, member, moderator, uploads, get_rid_of
):
    file = io.BytesIO()
    drawing(1).save(file, "PNG")
    file.seek(0)
    pictures = make_subject("Pictures", kinds=["picture"])
    repost = post(prepare(Draft(title="Zebedee", file=file)), pictures, member).item
    vote(repost, 2)
    Comment.objects.create(item=repost, author=moderator, text="Seen it")
    client_of().post(f"/i/{repost.pk}/report/", {"reason": "stolen"})
    merge(repost.pk, original.pk, moderator)

    get_rid_of(repost)

    thread = client_of().get(f"/i/{repost.pk}/comments/", follow=True).text
    assert all(text in thread for text in ("A classic", "Seen it"))
    assert client_of().get(repost.get_absolute_url())["Location"] == original.get_absolute_url()
    assert (fresh(original).vote_count, desk.queue()) == (3, [original])
    assert tables_that_hold("Zebedee") == tables_that_hold("zebede") == []
    assert not [path for path in uploads.rglob("*") if path.is_file()]
    assert not Notice.objects.exists()
    assert "deleted since" in desk.undo("merge")


def test_the_first_of_a_chain_outlives_the_other_two(original, member, moderator, get_rid_of):
    second, third = (make_item(original.subject, uploader=member) for _ in range(2))
    merge(original.pk, second.pk, moderator)
    merge(second.pk, third.pk, moderator)
    client_of(member).post(f"/i/{second.pk}/delete/")
    get_rid_of(third)
    assert (Item.objects.get(), fresh(original).vote_count) == (original, 2)
    assert fresh(original).is_published


def test_the_inbox_drops_notices_about_a_deleted_post(desk, jokes, member):
    item = make_item(jokes, uploader=member)
    comment = Comment.objects.create(item=make_item(jokes), author=member, text="Rude")
    for removed in (item, comment):
        desk.decide(removed, reason="spam")
        assert fresh(member).has_unread
        client_of(member).post(f"{removed.get_absolute_url()}delete/")
        assert (fresh(member).has_unread, Notice.objects.count()) == (False, 0)
