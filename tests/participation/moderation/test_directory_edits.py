import pytest
from django.urls import reverse

from directory.filing import file_items, settle
from directory.listing import NewLink, add_links
from directory.models import Filing, Link, Topic
from directory.topics import find_topic, set_keywords, topic_at
from participation.moderation.models import Action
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
    assert "/undo/" in log.text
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


def logged():
    return list(Action.objects.order_by("pk").values_list("moderator__username", "verb", "reason"))


def test_every_change_to_a_topic_is_logged_with_its_editor(desk):
    desk.client.post("/topics/edit/", {"change": "add", "name": "Fish"})
    address = f"/topics/{find_topic('Fish').pk}/edit/"
    desk.client.post(address, {"change": "rename", "name": "Carp"})
    desk.client.post(address, {"change": "teach", "keywords": "pond"})
    desk.client.post(address, {"change": "move", "parent": "Pets"})
    desk.client.post(address, {"change": "move", "parent": "Pets/Carp"})  # Refused.
    desk.client.post(address, {"change": "delete"})
    assert logged() == [
        ("moderator", "add_topic", "Fish"),
        ("moderator", "rename_topic", "Fish → Carp"),
        ("moderator", "teach_topic", "Carp"),
        ("moderator", "move_topic", "Carp → Pets/Carp"),
        ("moderator", "delete_topic", "Pets/Carp"),
    ]
    assert "deleted since" not in desk.client.get("/moderation/log/").text


def test_decisions_in_the_editors_queue_are_logged_but_not_undone_there(desk):
    filing, link = Filing.objects.get(item__title="Animals"), Link.objects.first()
    desk.client.post(reverse("directory:review_item", args=[filing.pk]), {"path": "Pets/Cats"})
    desk.client.post(reverse("directory:review_link", args=[link.pk]), {"keep_out": "on"})
    assert logged() == [("moderator", "file", "Pets/Cats"), ("moderator", "keep_out", "")]
    assert [action.contribution for action in Action.objects.order_by("pk")] == [filing.item, link]
    for page in ("/moderation/", "/moderation/log/"):
        assert "/undo/" not in desk.client.get(page).text
    assert f"/topics/link/{link.pk}/review/" in desk.client.get("/moderation/log/").text
    assert "cannot be undone" in desk.undo("file")
