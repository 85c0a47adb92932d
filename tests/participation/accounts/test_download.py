import gzip
import json
import zipfile
from io import BytesIO
from types import SimpleNamespace

import pytest

from content.models import Item, Status
from members.models import Session, Visitor
from participation.moderation.models import Action
from tests.cast import client_of, downloaded, make_item, visitor_behind, vote
from tests.members.actions import cast
from voting.taste.models import Guess


def test_a_visitor_gets_their_own_data_and_nobody_elses(client, jokes):
    item, other = make_item(jokes, title="=Ο Τοτός"), make_item(jokes)
    vote(other, 1)
    cast(client, item, 7)
    client.post(f"/i/{item.pk}/favourite/")
    Guess.objects.create(visitor=visitor_behind(client), item=item, value=7, guess=6, sealed={})
    reply = client.get("/my-data/download/")
    data = json.loads(reply.getvalue())
    assert reply["Content-Disposition"].startswith("attachment")
    assert [(vote["title"], vote["value"]) for vote in data["votes"]] == [("=Ο Τοτός", 7)]
    assert [row["item_id"] for row in data["favourites.favourite.visitor"]] == [item.pk]
    assert data["preferences"]["theme"] == "auto"
    assert data["taste.guess.visitor"][0]["guess"] == 6


def test_votes_come_with_only_the_public_titles(client, jokes):
    statuses = (Status.PUBLISHED, Status.REMOVED, Status.MERGED)
    items = [make_item(jokes, title="Elk") for _ in statuses]
    for days_ago, (item, status) in enumerate(zip(items, statuses, strict=True)):
        cast(client, item, 7)
        item.votes.update(time=1e9 + 0.9 - 86_400 * days_ago, weight=500, void=bool(days_ago))
        Item.objects.filter(pk=item.pk).change(status=status)
    votes = json.loads(downloaded(client))["votes"]
    assert [vote.pop("time") for vote in votes] == ["2001-09-09T01:46:40Z", "2001-09-08T01:46:40Z"]
    assert votes == [
        {"item": items[0].pk, "title": "Elk", "value": 7, "weight": 500, "void": False},
        {"item": items[1].pk, "title": None, "value": 7, "weight": 500, "void": True},
    ]
    assert votes[1]["void"] is True


@pytest.mark.parametrize("count", [4, 5])
def test_it_is_read_and_sent_a_batch_at_a_time(member, jokes, monkeypatch, count):
    monkeypatch.setattr("participation.accounts.download.ROWS_AT_ONCE", 2)
    client = client_of(member)
    own = [make_item(jokes, uploader=member).pk for _ in range(count)]
    others = [make_item(jokes) for _ in range(count)]
    for item in others:
        cast(client, item, 7)
    pieces = list(client.get("/my-data/download/").streaming_content)
    assert max(piece.count(b'"title"') for piece in pieces) == 2
    data = json.loads(b"".join(pieces))
    assert [row["id"] for row in data["content.item.uploader"]] == own
    assert [row["item"] for row in data["votes"]] == [item.pk for item in others]
    zipped = client.get("/my-data/download/", headers={"Accept-Encoding": "gzip"})
    assert json.loads(gzip.decompress(zipped.getvalue()))["votes"] == data["votes"]


def test_a_newcomer_gets_an_empty_file_and_no_row(client, db):
    assert json.loads(downloaded(client))["votes"] == []
    assert not Visitor.objects.exists()


def test_a_member_gets_their_account_and_items_but_no_secret(member, moderator, jokes):
    make_item(jokes, body="Mine.", uploader=member)
    details = {"reporter": "a witness"}
    Action.objects.create(verb="ban", moderator=moderator, member=member, details=details)
    client = client_of(member)
    text = downloaded(client)
    data, session = json.loads(text), Session.objects.get()
    assert data["member"]["email"] == "member@example.com"
    assert data["content.item.uploader"][0]["body"] == "Mine."
    assert data["moderation.action.member"][0]["verb"] == "ban"
    for secret in [member.password, session.pk, session.session_data, "moderator_id", "a witness"]:
        assert secret not in text


def test_a_member_gets_their_files(member, newcomer, photo, client):
    def files(owner):
        reply = client_of(owner).get("/my-data/files/")
        with zipfile.ZipFile(BytesIO(reply.getvalue())) as archive:
            return [archive.read(name) for name in archive.namelist()]

    assert files(member) == [client.get(photo.media_url).getvalue()]
    assert files(newcomer) == []
    assert client.get("/my-data/files/").url.startswith("/accounts/login/")


def test_downloads_are_limited(member, monkeypatch):
    monkeypatch.setattr("runtime.limits.time", SimpleNamespace(time=lambda: 0))
    client = client_of(member)
    assert [client.get("/my-data/download/").status_code for _ in range(21)][-2:] == [200, 429]


def test_it_does_not_hand_out_the_words_of_an_item_that_is_not_public(client, jokes):
    item = make_item(jokes, "Taken down")
    client.post(f"/i/{item.pk}/vote/", {"value": 4})
    Item.objects.change(status=Status.REMOVED)
    [vote] = json.loads(downloaded(client))["votes"]
    assert (vote["item"], vote["title"], vote["value"]) == (item.pk, None, 4)
