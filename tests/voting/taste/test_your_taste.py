import pytest

from content.models import Item, Status
from directory.models import Filing
from directory.topics import topic_at
from members.models import Member
from members.visitors import change_preferences, store, visitor_of
from tests.cast import make_item, make_member, visitor_behind
from tests.recommend.taste.community import TEXTS, two_camps
from tests.voting.taste.community import store_votes
from voting import ballot
from voting.taste import similar
from voting.taste.jobs import refresh_member_tastes
from voting.taste.predicting import taste_of
from voting.taste.training import retrain


def test_the_page_shows_what_you_love_and_hate(client, camps, cat_lover):
    page = client.get("/taste/")
    portrait = page.context["portrait"]
    assert portrait.histogram == [0, 3, 0, 0, 0, 0, 0, 0, 0, 3]
    assert dict(portrait.loved_words) == {"cat": 10, "kitten": 10}
    assert dict(portrait.hated_words) == {"lawyer": 2, "judge": 2}
    assert {item for item, _ in portrait.loved_items} == set(camps.cats[:3])
    assert {item for item, _ in portrait.hated_items} == set(camps.lawyers[:3])
    assert portrait.comparison.mine == 6


@pytest.mark.parametrize("hiding", [{"mature": True}, {"status": Status.REMOVED}])
def test_no_word_comes_from_an_item_that_is_hidden_from_you(client, camps, cat_lover, hiding):
    Item.objects.filter(pk__in=[item.pk for item in camps.lawyers]).change(**hiding)
    assert "lawyer" not in client.get("/taste/").text


@pytest.mark.parametrize(("value", "verdict"), [(10, "A comedian’s dream"), (1, "A tough crowd")])
def test_the_same_vote_every_time_shows_as_kind_or_harsh(client, camps, value, verdict):
    for item in camps.items[:8]:
        ballot.cast(visitor_behind(client), item, value)
    assert verdict in client.get("/taste/").text


def test_the_only_voter_is_compared_with_nobody(client, jokes):
    for _ in range(8):
        ballot.cast(visitor_behind(client), make_item(jokes, "", ""), 10)
    retrain()
    assert "nobody to compare you with" in client.get("/taste/").text


def test_freddy_knows_you_as_far_as_your_votes_have_improved_his_estimates(
    client, camps, cat_lover
):
    for cat, lawyer in zip(camps.cats[3:8], camps.lawyers[3:8], strict=True):
        ballot.cast(cat_lover, cat, 10)
        ballot.cast(cat_lover, lawyer, 2)
    page = client.get("/taste/")
    knowledge = page.context["portrait"].knowledge
    assert knowledge.gain == round(100 * (1 - knowledge.error / knowledge.error_without)) > 20
    assert f"{knowledge.gain}% closer" in page.text


def test_freddy_does_not_claim_to_know_someone_whose_votes_have_no_pattern(client, camps):
    for item, value in zip(camps.items, [2, 10, 10, 2] * 5, strict=True):
        ballot.cast(visitor_behind(client), item, value)
    retrain()
    page = client.get("/taste/")
    assert "Not well yet" in page.text
    assert not page.context["portrait"].loved_words


def test_topics_explain_your_taste_and_your_recommendations(client, jokes):
    pets, law = topic_at(["Animals", "Pets"]), topic_at(["Law"])
    items = {topic: [make_item(jokes, "", "") for _ in range(6)] for topic in (pets, law)}
    for topic, own in items.items():
        Filing.objects.filter(item__in=own).delete()
        Filing.objects.bulk_create(Filing(item=item, topic=topic) for item in own)
    retrain()
    for topic, value in (pets, 9), (law, 3):
        for item in items[topic][:3]:
            ballot.cast(visitor_behind(client), item, value)
    portrait = client.get("/taste/").context["portrait"]
    assert (portrait.loved_topics, portrait.hated_topics) == ([(pets, 9)], [(law, 3)])
    picks = client.get("/s/jokes/for-you/").context["recommendations"]
    assert {each.item for each in picks[:3]} == set(items[pets][3:])
    assert picks[0].reason == "It is in “Pets”, where your votes average 9.0."


def test_items_without_votes_are_not_called_the_crowds_favourites(client, jokes):
    make_item(jokes)
    text = client.get("/s/jokes/for-you/").text
    assert "does not know you yet" in text
    assert "crowd’s favourites" not in text


def test_a_visitor_without_votes_is_invited_to_vote(client, db):
    assert "You are a mystery" in client.get("/taste/").text
    assert "Cast 5 more votes" in client.get("/taste/similar/").text


def voting_member(name, loved, hated, *, named):
    visitor = store(visitor_of(make_member(name)))
    change_preferences(visitor, named_as_similar=named)
    for good, bad in zip(loved[4:8], hated[4:8], strict=True):
        ballot.cast(visitor, good, 9)
        ballot.cast(visitor, bad, 1)
    return visitor


def names(client):
    return [match.name for match in client.get("/taste/similar/").context["matches"]]


def test_only_similar_members_who_opted_in_are_named(client, camps, cat_lover):
    voting_member("felix", camps.cats, camps.lawyers, named=True)
    voting_member("shy", camps.cats, camps.lawyers, named=False)
    voting_member("barrister", camps.lawyers, camps.cats, named=True)
    assert names(client) == ["felix"]
    refresh_member_tastes()
    assert names(client) == ["felix"]


def test_opting_out_or_a_ban_takes_effect_at_once(client, camps, cat_lover):
    felix = voting_member("felix", camps.cats, camps.lawyers, named=True)
    voting_member("tom", camps.cats, camps.lawyers, named=True)
    refresh_member_tastes()
    change_preferences(felix, named_as_similar=False)
    Member.objects.filter(username="tom").update(is_active=False)
    assert names(client) == []


def test_tastes_from_one_model_are_not_compared_under_the_next(client, jokes, monkeypatch):
    items = [make_item(jokes, "", text) for text in TEXTS]
    cats, lawyers = items[10:], items[:10]
    voting_member("felix", cats, lawyers, named=True)
    for cat, lawyer in zip(cats[:3], lawyers, strict=False):
        ballot.cast(visitor_behind(client), cat, 10)
        ballot.cast(visitor_behind(client), lawyer, 2)
    store_votes(two_camps(), dict(enumerate(items, 1)))

    def while_another_process_retrains(history, model):
        retrain()
        return taste_of(history, model)

    with monkeypatch.context() as patch:
        patch.setattr(similar, "taste_of", while_another_process_retrains)
        refresh_member_tastes()
    assert names(client) == ["felix"]


def test_you_are_not_your_own_match(client, camps):
    client.force_login(voting_member("felix", camps.cats, camps.lawyers, named=True).member)
    assert names(client) == []
