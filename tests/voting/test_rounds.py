from directory.filing import file_items
from directory.topics import topic_at
from tests.cast import make_item, make_subject, make_visitor
from voting.ballot import cast
from voting.rounds import Round
from voting.trail import Trail


def test_a_topic_finishes_one_subject_then_the_others_and_only_then_repeats(jokes, rf):
    topic, visitor = topic_at("Cats"), make_visitor()
    make_item(make_subject("Nothing about cats"))
    quotes = make_subject("Quotes")
    items = [make_item(subject) for subject in (quotes, jokes, jokes)]
    file_items({item.pk: topic.pk for item in items})
    offers = []
    for _ in range(4):
        offers.append(Round(jokes, topic.pk).advance(visitor, Trail(rf.get("/"))))
        cast(visitor, offers[-1].item, 5)
        visitor.refresh_from_db()
    assert [offer.item.subject for offer in offers] == [jokes, jokes, quotes, jokes]
    assert [offer.again for offer in offers] == [False, False, False, True]


def test_a_finished_topic_brings_back_its_items_in_turn_across_subjects(client, jokes):
    topic = topic_at("Cats")
    items = [make_item(subject) for subject in (jokes, make_subject("Quotes"), jokes)]
    file_items({item.pk: topic.pk for item in items})
    url, seen = client.get(f"/t/{topic.pk}/").url, []
    for _ in range(6):
        seen.append(url)
        url = client.post(url.replace("/?", "/vote/?"), {"value": 5}).url
    assert len(set(seen)) == 3
    assert seen[3:] == seen[:3]


def test_a_topic_round_outlasts_a_visit_to_the_comments_until_they_leave_it(client, jokes):
    topic, item = topic_at("Cats"), make_item(jokes)
    file_items({item.pk: topic.pk})
    client.get(f"/t/{topic.pk}/")
    client.get(f"/i/{item.pk}/comments/")
    page = client.get(f"/i/{item.pk}/").text
    assert f"vote/?topic={topic.pk}" in page
    assert "Round: Cats" in page
    assert "?topic=" not in client.get("/s/jokes/", follow=True).text
