import pytest
from django.db.models import F, Sum
from django.urls import reverse

from directory.filing import file_items, settle
from directory.listing import NewLink, add_links
from directory.merging import ACCURACY_COUNTS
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
    Link.objects.filter(topic=topic_at("Animals/Cats")).update(second_topic=topic_at("Pets/Cats"))
    Filing.objects.update(proposed_topic=topic_at("Animals"))
    Topic.objects.update(reviewed=3, reviewed_right=2, held_out=F("pk"))


def everything():
    places = ("pk", "topic", "second_topic", "proposed_topic")
    topics = Topic.objects.values_list("pk", "lineage", "name", "keywords", *ACCURACY_COUNTS)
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


def test_a_merged_topics_urls_and_counts_follow_it(desk, client):
    old = find_topic("Animals/Cats").pk
    counts = Topic.objects.aggregate(*map(Sum, ACCURACY_COUNTS))
    merge(desk, "Animals", "Pets")
    merge(desk, "Pets/Cats", "Pets/Dogs")
    new = find_topic("Pets/Dogs").pk
    for page in ("", "links/"):
        assert client.get(f"/topics/{old}/{page}").url == f"/topics/{new}/{page}"
    assert client.get(f"/t/{old}/").url.endswith(f"?topic={new}")
    assert client.get(f"/api/topics/{old}").json()["id"] == new
    assert client.get(f"/api/topics/{old}/items").json()["count"] == 3
    assert Topic.objects.aggregate(*map(Sum, ACCURACY_COUNTS)) == counts


def test_a_round_goes_on_in_the_topic_that_took_it_in(desk, client):
    first = client.get(f"/t/{find_topic('Animals/Cats').pk}/").url
    merge(desk, "Animals/Cats", "Pets/Cats")
    page = client.post(first.replace("/?", "/vote/?"), {"value": 5}, follow=True)
    assert page.context["item"].title == "Pets/Cats"
    assert page.context["round_topic"] == find_topic("Pets/Cats")


def test_a_merged_topics_stale_page_does_not_edit_the_other(desk):
    url = f"/topics/{find_topic('Animals').pk}/edit/"
    merge(desk, "Animals", "Pets")
    before = everything()
    reply = desk.client.post(url, {"change": "rename", "name": "Beasts"}, follow=True)
    assert ("has been merged" in reply.text, everything()) == (True, before)


def test_merges_of_topics_in_a_chain_are_undone_last_first(desk):
    before = everything()
    merge(desk, "Animals/Cats", "Pets/Cats")
    merge(desk, "Pets/Cats", "Animals/Dogs")
    first, second = (f"log/{action.pk}/undo/" for action in Action.objects.order_by("pk"))
    assert "later decision first" in desk.press(first)
    assert [desk.press(second), desk.press(first), everything()] == ["Undone.", "Undone.", before]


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
