import pytest

from directory.browsing import topic_item_ids
from directory.counts import count_links
from directory.jobs import keep_filing
from directory.listing import NewLink, add_links
from directory.merging import merge_topics
from directory.models import Link, Topic
from directory.rearranging import move_topic
from directory.suggesting import suggest_topics
from directory.topics import drop_empty_topics, find_topic, topic_at, topic_paths
from tests.cast import at_once, client_of

pytestmark = pytest.mark.django_db


def paths():
    return sorted(topic_paths().values())


def test_a_path_names_one_topic_however_it_is_typed():
    cats = topic_at("Animals/Cats", {"el": "Ζώα/Γάτες"})
    for typed in (" animals / CATS/", "ΖΩΑ/γατες", ["Animals", "Cats"]):
        assert topic_at(typed) == cats
    assert topic_at("C++") != topic_at("C#")
    assert find_topic("Animals/Dogs") is None


@pytest.mark.parametrize("path", ["", " / ", "a/\u200b", "a/b\x00", "a/" + "x" * 101, "a/" * 17])
def test_a_bad_path_is_refused_and_makes_nothing(path):
    with pytest.raises(ValueError, match=r"[Tt]opic"):
        topic_at(path)
    assert not Topic.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_a_topic_made_by_several_at_once_is_made_once():
    assert len(set(at_once(*[lambda: topic_at("Animals/Cats")] * 4))) == 1


def test_only_empty_topics_are_dropped(topics):
    drop_empty_topics([topic_at("Animals/Fish/Eels").pk, topics.cats.pk])
    assert paths() == ["Animals", "Animals/Cats", "Animals/Dogs", "Space"]


def test_a_moved_topic_takes_its_sub_topics_and_documents_along(topics):
    move_topic(topics.animals, topics.space)
    keep_filing()
    assert len(topic_item_ids(topics.space.pk)) == 12
    assert suggest_topics("kitten")[0].path == "Space/Animals/Cats"


@pytest.mark.parametrize("change", [move_topic, merge_topics])
def test_a_topic_cannot_go_into_its_own_sub_topic(topics, change):
    with pytest.raises(ValueError, match="into itself"):
        change(topics.animals, topics.cats)


def test_a_move_cannot_make_the_tree_too_deep(topics):
    with pytest.raises(ValueError, match="16 levels"):
        move_topic(topics.animals, topic_at("a/" * 15))


def test_merging_joins_documents_and_sub_topics_of_one_name(topics):
    add_links([NewLink("https://cats.test/", topic_id=topic_at("Pets/Cats").pk)])
    merge_topics(topics.animals, topic_at("Pets"))
    keep_filing()
    count_links()
    assert paths() == ["Pets", "Pets/Cats", "Pets/Dogs", "Space"]
    assert (len(topic_item_ids(topic_at("Pets/Cats").pk)), topic_at("Pets").link_count) == (4, 1)
    assert suggest_topics("puppy")[0].path == "Pets/Dogs"


def test_a_topic_merges_into_its_parent_even_with_a_sub_topic_of_its_own_name():
    topic_at("A/B/B/C")
    merge_topics(topic_at("A/B"), topic_at("A"))
    assert paths() == ["A", "A/C"]


def test_a_large_merge_is_left_to_the_worker(topics, run_jobs, monkeypatch):
    monkeypatch.setattr("directory.merging.MERGED_AT_ONCE", -1)
    add_links([NewLink("https://dogs.test/", topic_id=topics.dogs.pk)])
    assert not merge_topics(topics.dogs, topics.cats)
    run_jobs()
    assert Link.objects.get().topic == topics.cats


def test_an_editor_adds_renames_moves_merges_and_deletes(editor):
    def change(path, **fields):
        address = f"/topics/{find_topic(path).pk}/edit/" if path else "/topics/edit/"
        assert editor.get(address).status_code == 200
        return editor.post(address, fields)

    for name in ("Animals", "Pets", "Spare"):
        change("", change="add", name=name)
    change("Pets", change="add", name="Cats")
    change("Pets/Cats", change="rename", name="Felines", greek_name="Γάτες")
    change("Pets", change="merge", target="animals")
    change("Spare", change="move", parent="Animals/Γάτες")
    assert paths() == ["Animals", "Animals/Felines", "Animals/Felines/Spare"]
    assert "Only an empty topic" in change("Animals", change="delete").text
    assert "no such topic" in change("Animals", change="merge", target="Nowhere").text
    change("Animals/Felines/Spare", change="delete")
    assert paths() == ["Animals", "Animals/Felines"]


def test_members_cannot_edit_topics(member):
    assert (
        client_of(member).post("/topics/edit/", {"change": "add", "name": "X"}).status_code == 403
    )
