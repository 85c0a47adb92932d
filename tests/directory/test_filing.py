"""The worker files what is new, and keeps the classifier up to date."""

from datetime import timedelta

import pytest

from content.models import Item, Status
from directory import classifying, store
from directory.classifying import ALL, file_by_machine
from directory.filing import file_items, settle
from directory.jobs import keep_filing
from directory.listing import NewLink, add_links
from directory.models import DirectorySettings, FiledBy, Filing, Link, StoredPart, Topic
from directory.suggesting import suggest_topics
from directory.topics import topic_at
from directory.training import is_training_due, retrain_classifier
from recommend.classify import METHODS
from runtime import local_caches
from tests.cast import client_of, make_item, make_member
from voting.deleting import delete_items


@pytest.fixture
def no_rest(monkeypatch):
    monkeypatch.setattr("directory.training.REST_PER_DOCUMENT", timedelta())


def filed(jokes, text):
    item = make_item(jokes, text, "")
    keep_filing()
    return Filing.objects.get(item=item)


def test_new_items_and_links_are_filed(topics, jokes, run_jobs):
    add_links([NewLink("https://www.comet-orbit.test/moon")])
    assert filed(jokes, "A kitten will purr").topic == topics.cats
    run_jobs()
    assert Link.objects.get().topic == topics.space
    assert Topic.objects.get(pk=topics.space.pk).link_count == 1


def test_what_it_cannot_place_stays_unfiled_until_it_learns(topics, jokes):
    filing = filed(jokes, "flour butter oven")
    assert filing.topic is None
    file_items({make_item(jokes, "butter oven flour cake", "").pk: topic_at("Food").pk})
    keep_filing()
    filing.refresh_from_db()
    assert filing.topic.name == "Food"


@pytest.mark.parametrize("worth_mapping", [100, store.WORTH_MAPPING], ids=["large", "small"])
def test_a_correction_is_learned_at_once_by_every_process(
    topics, jokes, monkeypatch, worth_mapping
):
    monkeypatch.setattr(store, "WORTH_MAPPING", worth_mapping)
    local_caches.forget_all()
    settle(filed(jokes, "kitten purr astronaut"), topics.space)
    for _ in range(2):
        assert suggest_topics("kitten purr astronaut")[0].topic_id == topics.space.pk
        local_caches.forget_all()


def test_a_correction_into_a_first_sub_topic_asks_for_a_training(topics, jokes, monkeypatch):
    monkeypatch.setattr("directory.training.DOCUMENTS_PER_LESSON", 0)
    settle(filed(jokes, "comet"), topics.space)
    assert not is_training_due()
    settle(filed(jokes, "mars rover"), topic_at("Space/Mars"))
    keep_filing()
    assert suggest_topics("rover")[0].path == "Space/Mars"


def test_a_correction_outlasts_retraining_refiling_and_importing(topics, jokes):
    filing = filed(jokes, "kitten purr")
    settle(filing, topics.space)
    retrain_classifier()
    keep_filing()
    file_items({filing.pk: topics.cats.pk})
    filing.refresh_from_db()
    assert (filing.topic, filing.filed_by) == (topics.space, FiledBy.EDITOR)


def test_a_correction_made_while_the_machine_is_thinking_stands(topics, jokes, monkeypatch):
    filing, write = filed(jokes, "kitten purr"), classifying._write

    def interrupted(*arguments):
        settle(filing, topics.space)
        write(*arguments)

    monkeypatch.setattr(classifying, "_write", interrupted)
    file_by_machine(ALL)
    assert Filing.objects.get(pk=filing.pk).topic == topics.space


def test_a_members_choice_stands_but_teaches_nothing(topics, jokes):
    item = make_item(jokes, "kitten xylophone", "")
    file_items({item.pk: topics.space.pk}, by_editor=False)
    retrain_classifier()
    keep_filing()
    assert item.filing.topic == topics.space
    assert suggest_topics("xylophone") == []


@pytest.mark.parametrize(
    "change",
    [
        lambda items: items.change(status=Status.REMOVED),
        lambda items: items.change(title="Nebula", body="nebula"),
        lambda items: delete_items(list(items.values_list("pk", flat=True))),
    ],
    ids=["removed", "edited", "deleted"],
)
def test_the_worker_unlearns_changed_items_by_itself(topics, change, no_rest):
    change(Item.objects.filter(filing__topic=topics.space))
    keep_filing()
    assert suggest_topics("comet") == []
    assert not is_training_due()


def test_a_new_upload_asks_for_no_training(topics, jokes, no_rest):
    filed(jokes, "kitten purr")
    assert not is_training_due()


def test_a_link_that_the_admin_deletes_is_unlearned(topics):
    add_links([NewLink("https://nebula.test/", topic_id=topics.space.pk)])
    retrain_classifier()
    assert suggest_topics("nebula")
    admin = client_of(make_member("admin", is_staff=True, is_superuser=True))
    admin.post(f"/admin/directory/link/{Link.objects.get().pk}/delete/", {"post": "yes"})
    keep_filing()
    assert suggest_topics("nebula") == []


@pytest.mark.parametrize("method", METHODS[1:])
def test_the_site_follows_its_classifier_setting(topics, method):
    DirectorySettings(method=method).save()
    keep_filing()
    assert store.load(store.latest()).method == method
    assert suggest_topics("comet orbit")[0].path == "Space"


def test_self_training_can_be_switched_on(topics, jokes):
    filed(jokes, "comet orbit nebula")
    assert suggest_topics("nebula") == []
    DirectorySettings(self_training=True).save()
    keep_filing()
    assert suggest_topics("nebula")[0].path == "Space"


def test_a_damaged_classifier_is_rebuilt(topics):
    StoredPart.objects.update(content=b"PK\x03\x04 not an archive")
    local_caches.forget_all()
    assert suggest_topics("comet") == []
    keep_filing()
    assert suggest_topics("comet")[0].path == "Space"


def test_only_the_latest_classifier_is_kept_and_an_idle_site_does_not_train(topics):
    retrain_classifier()
    revision = store.latest().revision
    keep_filing()
    assert set(StoredPart.objects.values_list("revision", flat=True)) == {revision}


def test_keywords_let_it_file_into_a_topic_without_examples(topics, jokes, editor):
    food = topic_at("Food")
    editor.post(f"/topics/{food.pk}/edit/", {"change": "teach", "keywords": "soup, cake bread"})
    assert filed(jokes, "Soup with bread").topic == food
    assert "12 filed documents" in retrain_classifier()


def test_a_title_made_of_the_opening_words_counts_once(jokes):
    made, given = (make_item(jokes, title, "A cat\nsat down.") for title in ("A cat sat…", "Rest"))
    assert Filing(item=made).text == "A cat\nsat down."
    assert Filing(item=given).text == "Rest\nA cat\nsat down."
