import pytest

from directory.filing import file_items, settle
from directory.listing import NewLink, add_links
from directory.models import Filing, Link, Topic
from directory.topics import find_topic, set_keywords, topic_at
from tests.cast import make_item

PATHS = ["Animals", "Animals/Cats", "Animals/Dogs/Pugs", "Animals/Animals/Odd", "Pets/Cats"]


@pytest.fixture(autouse=True)
def _directory(jokes):
    for number, path in enumerate(PATHS):
        topic = topic_at(path)
        set_keywords(topic, f"shared word{number}")
        file_items({make_item(jokes, path, "").pk: topic.pk})
        add_links([NewLink(f"https://site{number}.test/", topic_id=topic.pk)])
    Link.objects.filter(topic=topic_at("Pets/Cats")).update(second_topic=topic_at("Animals"))


def everything():
    places = ("pk", "topic", "second_topic")
    topics = Topic.objects.values_list("pk", "lineage", "name", "keywords")
    return [
        set(rows) for rows in (topics, *(m.objects.values_list(*places) for m in (Filing, Link)))
    ]


def merge(desk, source, target):
    address = f"/topics/{find_topic(source).pk}/edit/"
    assert desk.client.post(address, {"change": "merge", "target": target}).status_code == 302


@pytest.mark.parametrize("pair", [("Animals", "Pets"), ("Animals/Animals", "Animals")])
def test_a_merge_of_topics_is_logged_and_can_be_undone(desk, moderator, pair):
    before = everything()
    merge(desk, *pair)
    assert everything() != before
    log = desk.client.get("/moderation/log/")
    assert " → ".join(pair) in log.text
    assert log.context["entries"][0][0].moderator == moderator
    assert "Undone." in desk.undo("merge_topics")
    assert everything() == before


def test_undoing_a_merge_leaves_what_was_filed_elsewhere_since(desk):
    merge(desk, "Animals", "Pets")
    settle(Filing.objects.get(item__title="Animals"), topic_at("Space"))
    desk.undo("merge_topics")
    assert Filing.objects.get(item__title="Animals").topic.name == "Space"


def test_a_merge_is_not_undone_over_a_new_topic_of_the_old_name(desk):
    merge(desk, "Animals", "Pets")
    topic_at("Animals")
    before = everything()
    assert "of that name there already" in desk.undo("merge_topics")
    assert everything() == before
