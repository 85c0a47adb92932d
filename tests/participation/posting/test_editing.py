import pytest
from django.test import Client

from content.models import Item, Status
from tests.cast import client_of, make_item, make_subject, vote
from tests.content.media.samples import photo
from tests.participation.posting.uploading import uploaded


def edit(client, item, **changes):
    fields = {"title": item.title, "body": item.body} | changes
    response = client.post(f"/i/{item.pk}/edit/", fields)
    item.refresh_from_db()
    return response


def test_an_edit_keeps_the_file_and_the_votes(author):
    item = uploaded(author, photo())
    vote(item, 9, 7)
    address = item.media_url
    assert "My title" in author.get(f"/i/{item.pk}/edit/").text
    edit(author, item, title="Better", description="A red square")
    assert (item.title, item.description) == ("Better", "A red square")
    assert (item.status, item.media_url, item.average) == (Status.PUBLISHED, address, 8)


def test_a_newcomers_edit_waits_for_approval_but_saving_unchanged_does_not(everything, newcomer):
    item = make_item(everything, uploader=newcomer)
    edit(client_of(newcomer), item)
    assert item.status == Status.PUBLISHED
    edit(client_of(newcomer), item, body="Buy my pills")
    assert item.status == Status.WAITING


def test_taking_the_mature_mark_off_needs_a_moderator(everything, author, member):
    item = make_item(everything, uploader=member, mature=True)
    edit(author, item)
    assert item.status == Status.WAITING


def test_editing_cannot_bring_back_a_removed_item(everything, author, member):
    item = make_item(everything, "Rude", uploader=member, status=Status.REMOVED)
    assert "can no longer be edited" in edit(author, item, title="Polite").text
    assert (item.title, item.status) == ("Rude", Status.REMOVED)


def test_a_joke_cannot_be_edited_to_nothing(everything, author, member):
    item = make_item(everything, uploader=member)
    assert "nothing to post" in edit(author, item, body="").text


@pytest.mark.parametrize("action", ["edit", "delete"])
@pytest.mark.parametrize(("status", "refusal"), [(Status.PUBLISHED, 403), (Status.WAITING, 404)])
def test_only_its_author_changes_an_item(
    everything, member, newcomer, moderator, action, status, refusal
):
    item = make_item(everything, "Mine", uploader=member, status=status)
    fields = {"title": "Theirs", "body": "Theirs"}
    clients = (Client(), client_of(newcomer), client_of(moderator))
    answers = [client.post(f"/i/{item.pk}/{action}/", fields).status_code for client in clients]
    assert answers == [302, refusal, 403]
    assert Item.objects.get().title == "Mine"


def test_deleting_asks_first_and_takes_the_votes_along(everything, author, member):
    item = make_item(everything, uploader=member)
    vote(item, 3)
    assert "cannot be undone" in author.get(f"/i/{item.pk}/delete/").text
    assert author.post(f"/i/{item.pk}/delete/").url == "/me/"
    assert not Item.objects.exists()


def test_an_author_moves_an_item_to_a_subject_that_takes_it(everything, author, client):
    item, words_only = uploaded(author, photo()), make_subject("Sayings")
    vote(item, 9)
    assert "Sayings" in edit(author, item, subject="sayings").context["form"].errors["__all__"][0]
    words_only.kinds = ["picture"]
    words_only.save()
    edit(author, item, subject="sayings")
    assert (item.subject, item.vote_count) == (words_only, 1)
    assert client.get("/s/sayings/").url == item.get_absolute_url()
