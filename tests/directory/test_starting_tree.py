from collections import defaultdict

from directory.jobs import keep_filing
from directory.models import Filing, Topic
from directory.starting_tree import add_starting_tree
from directory.topics import topic_at, topic_paths
from participation.imports.starter_pack import read_pack
from recommend.classify import TopicTree
from tests.cast import make_item

OFFER = "Add these topics"


def path_of(item):
    topic_id = Filing.objects.get(item=item).topic_id
    return topic_id and topic_paths()[topic_id]


def test_only_an_editor_of_a_site_without_topics_is_offered_the_tree(client, editor):
    assert OFFER in editor.get("/topics/").text
    assert OFFER not in client.get("/topics/").text
    topic_at("Ours")
    assert OFFER not in editor.get("/topics/").text
    assert "has topics already" in editor.post("/topics/start/", follow=True).text
    assert Topic.objects.count() == 1


def test_items_are_filed_into_it_with_nobody_labelling(editor, jokes):
    texts = {
        "Our parrots have learned the doorbell.": "Animals/Pets",
        "Ο οδοντίατρος έχασε το ραντεβού του.": "Health",
        "The referee asked the goalkeeper for directions.": "Sport",
        "Well, that was that.": None,
    }
    items = [make_item(jokes, "Untitled", text) for text in texts]
    keep_filing()
    editor.post("/topics/start/")
    keep_filing()
    assert list(map(path_of, items)) == list(texts.values())


def test_it_has_the_starter_packs_topics_with_greek_names_and_no_keyword_twice(db):
    topics = add_starting_tree()
    used = {item["category"] for part in read_pack() for item in part["items"]}
    assert used <= set(topic_paths().values())
    assert all(topic.translations["el"] for topic in Topic.objects.all())
    owners = defaultdict(set)
    for topic in topics:
        for key in TopicTree().read(topic.keywords.split()).keys.tolist():
            owners[key].add(topic.name)
    assert [names for names in owners.values() if len(names) > 1] == []


def test_a_topics_name_alone_draws_the_items_that_say_it(jokes):
    for name in "Cats and kittens", "Rockets":
        topic_at(name)
    items = [make_item(jokes, "Untitled", text) for text in ("One rocket", "Salt and pepper")]
    keep_filing()
    assert list(map(path_of, items)) == ["Rockets", None]
