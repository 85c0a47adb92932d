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
