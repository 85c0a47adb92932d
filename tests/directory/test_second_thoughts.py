"""What editors and members are told, and what happens when an editor thinks again."""

import pytest

from content.models import Item, Status
from directory.filing import file_items
from directory.jobs import keep_filing
from directory.models import Filing, Link, Topic
from directory.topics import topic_at
from runtime.languages import translated_name_fields
from tests.cast import client_of, make_item


@pytest.fixture
def kitten(topics, jokes):
    item = make_item(jokes, "kitten purr milk", "")
    keep_filing()
    return item


def accuracy():
    reviewed = Topic.objects.filter(reviewed__gt=0)
    return list(reviewed.values_list("name", "reviewed", "reviewed_right"))


def add_link(member, url="https://example.org/", **typed):
    typed |= {"url": url, "title": "Zzz"}
    return client_of(member).post("/topics/add-link/", typed, follow=True)


def test_filing_an_item_again_corrects_the_accuracy(editor, kitten):
    review = f"/topics/item/{kitten.pk}/review/"
    editor.post(review, {"path": "Space"})
    assert accuracy() == [("Space", 1, 0)]
    for _ in range(2):
        editor.post(review, {"path": "Animals/Cats"})
        assert accuracy() == [("Cats", 1, 1)]
    editor.post(review, {"keep_out": "yes"})
    assert accuracy() == []


def test_an_item_that_was_kept_out_can_be_filed_again_from_its_page(editor, kitten, topics):
    editor.post(f"/topics/item/{kitten.pk}/review/", {"keep_out": "yes"})
    dispute = f"/topics/item/{kitten.pk}/dispute/"
    assert dispute in editor.get(kitten.get_absolute_url()).text
    editor.post(editor.get(dispute).url, {"path": "Space"})
    assert Filing.objects.get(item=kitten).topic == topics.space


def test_a_link_without_a_topic_is_not_said_to_be_in_the_directory(member, topics):
    assert "will appear once" in add_link(member).text
    filed = add_link(member, "https://example.com/", topic=topics.cats.pk)
    assert "is in the directory" in filed.text


@pytest.mark.parametrize(
    ("decision", "notice"),
    [({"path": "Space"}, "put your link in"), ({"keep_out": "yes"}, "kept your link out")],
)
def test_a_member_hears_what_an_editor_decided(editor, newcomer, topics, decision, notice):
    add_link(newcomer)
    editor.post(f"/topics/link/{Link.objects.get().pk}/review/", decision)
    assert notice in client_of(newcomer).get("/inbox/").text


@pytest.mark.parametrize("typed", ["funny", "https://funny/cats"])
def test_a_word_is_not_a_link(member, typed):
    assert "not a web address" in add_link(member, typed).text
    assert not Link.objects.exists()


def test_a_slash_in_a_name_is_refused_in_view(editor):
    page = editor.post("/topics/edit/", {"change": "add", "name": "Music/Rock"})
    assert "cannot hold" in page.text
    assert "autofocus" in page.text
    assert not Topic.objects.exists()


def test_a_topic_with_only_removed_items_can_be_deleted(editor, jokes):
    topic, removed, shown = topic_at("Old"), make_item(jokes), make_item(jokes)
    file_items({removed.pk: topic.pk, shown.pk: topic.pk})
    Item.objects.filter(pk=removed.pk).change(status=Status.REMOVED)
    edit = f"/topics/{topic.pk}/edit/"
    assert "Only an empty topic" in editor.post(edit, {"change": "delete"}).text
    assert Filing.objects.filter(topic=topic).count() == 2
    Item.objects.filter(pk=shown.pk).change(status=Status.REMOVED)
    editor.post(edit, {"change": "delete"})
    assert not Topic.objects.exists()


def test_no_two_siblings_come_to_share_a_greek_name(editor):
    animals, taken = topic_at("Animals", {"el": "Ζώα"}), "of that name there already"
    typed = {"change": "add", "name": "Beasts", translated_name_fields()["el"]: "ΖΩΑ"}
    assert taken in editor.post("/topics/edit/", typed).text
    assert topic_at("Imported", {"el": "Ζώα"}).translations == {}
    nested = topic_at("Nature/Fauna", {"el": "Φύση/Ζώα"})
    assert taken in editor.post(f"/topics/{nested.pk}/edit/", {"change": "move"}).text
    cats = topic_at("Animals/Cats", {"el": "Ζώα/Γάτες"})
    topic_at("Pets/Kittens", {"el": "Κατοικίδια/Γάτες"})
    editor.post(f"/topics/{topic_at('Pets').pk}/edit/", {"change": "merge", "target": "Animals"})
    assert list(animals.children.all()) == [cats]
