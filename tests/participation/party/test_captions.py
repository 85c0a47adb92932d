import pytest

from content.models import Item, Status
from participation.party import flow
from participation.party.models import Caption, Guest, RoundKind
from tests.cast import PASSWORD
from tests.participation.party.screens import Screen, current_round, joined, run_out_of_time


@pytest.fixture(autouse=True)
def _captions_first(monkeypatch):
    monkeypatch.setattr(flow, "PROGRAMME", (RoundKind.CAPTION, RoundKind.VOTE))


@pytest.fixture
def writers(picture, host, party, member):
    """Ann, who is a member, Bob and Cy have written. Cy has no account."""
    ann = Screen(member)
    ann.join(party, "Ann")
    phones = [ann, *joined(party, "Bob", "Cy")]
    host.press("start")
    for phone, text in zip(phones, ["First <i>one</i>", "Second one", "Third one"], strict=True):
        assert "First" not in host.text()
        phone.answer(text)
    return phones


def let_win(phones, winner):
    words = ["First", "Second", "Third"]
    for place, phone in enumerate(phones):
        phone.pick(words[winner - 1] if place == winner else words[winner])


def test_captions_are_picked_without_names_and_not_by_their_authors(host, writers):
    listing = host.text(".party-captions")
    assert "First <i>one</i>" in listing
    assert not [name for name in ("Ann", "Bob", "Cy") if name in listing]
    assert "First" not in writers[0].text(".party-picks")
    assert "Pick one of the others" in writers[0].answer(Caption.objects.earliest("pk").number)
    let_win(writers, 0)
    assert host.text(".party-entries .winner") == "First <i>one</i> Ann Winner 2 picks"
    assert dict(Guest.objects.filter(points__gt=0).values_list("name", "points")) == {
        "Ann": 400,
        "Cy": 100,
    }


def test_freddy_enters_a_caption_so_that_two_players_have_a_choice(picture, host, party):
    phones = joined(party, "Ann", "Bob")
    host.press("start")
    for phone in phones:
        phone.answer("Mine")
    for phone in phones:
        phone.pick(Caption.objects.get(visitor=None).text)
    assert "Freddy Winner" in host.text(".party-entries .winner")


def test_whoever_wrote_nothing_may_still_pick(picture, host, phones):
    phones[0].answer("Only one")
    run_out_of_time()
    assert phones[1].task == "pick"


@pytest.mark.parametrize("text", ["", "\u200b", "a" * 101])
def test_an_empty_or_long_caption_is_refused(picture, phones, text):
    assert "notice warning" in phones[0].answer(text)
    assert phones[0].task == "write"


@pytest.mark.parametrize("flaw", [{"mature": True}, {"width": 400, "height": 1200}])
def test_without_a_suitable_picture_they_vote_instead(picture, host, party, flaw):
    Item.objects.filter(pk=picture.pk).change(**flaw)
    joined(party, "Ann", "Bob")
    host.press("start")
    assert current_round().kind == RoundKind.VOTE


def test_the_winner_posts_it_once_with_credit(picture, member, writers):
    let_win(writers, 0)
    assert "Post it under your name" in writers[0].text()
    for _ in range(2):
        assert "Posted!" in writers[0].post("post", caption=Caption.objects.get(has_won=True).pk)
    posted = Item.objects.get(caption_of=picture)
    assert (posted.uploader, posted.picture_text) == (member, "First <i>one</i>")


def test_nobody_else_can_post_it_and_a_guest_signs_in_first(picture, host, writers, newcomer):
    let_win(writers, 2)
    winner, cy = Caption.objects.get(has_won=True).pk, writers[2]
    writers[0].post("post", caption=winner)
    assert not Item.objects.filter(caption_of=picture).exists()
    host.press("finish")
    assert "Sign in to post it" in cy.text()
    cy.client.post("/accounts/login/", {"login": "newcomer", "password": PASSWORD})
    assert "A moderator will look" in cy.post("post", caption=winner)
    assert Item.objects.get(caption_of=picture).uploader == newcomer


def test_a_winner_on_a_removed_picture_is_not_posted(picture, writers):
    let_win(writers, 0)
    Item.objects.filter(pk=picture.pk).change(status=Status.REMOVED)
    assert "no longer here" in writers[0].post("post", caption=Caption.objects.get(has_won=True).pk)


def test_the_picking_carries_on_when_an_author_leaves(host, writers):
    writers[0].pick("Third")
    writers[2].post("leave")
    writers[1].pick("First")
    assert "Third" not in host.text()
    assert "Ann" in host.text(".party-entries .winner")
