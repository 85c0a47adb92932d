"""The classifier is trained and rewritten only when what it learned has changed."""

from datetime import timedelta

import pytest
from django.core.cache import cache
from django.utils import timezone

from content.models import Item
from directory import store
from directory.filing import settle
from directory.jobs import has_filing_to_do, keep_filing
from directory.models import Filing, StoredTree
from directory.suggesting import suggest_topics
from tests.cast import make_item
from voting.deleting import delete_items


@pytest.fixture(autouse=True)
def revision(topics, monkeypatch):
    monkeypatch.setattr("directory.training.REST_PER_DOCUMENT", timedelta())
    monkeypatch.setattr("directory.training.DOCUMENTS_PER_LESSON", 0)
    keep_filing()
    return store.latest().revision


def test_deleting_a_post_that_it_never_learned_costs_nothing(jokes, revision):
    item = make_item(jokes, "Kitten", "kitten purr")
    keep_filing()
    delete_items([item.pk])
    cache.clear()
    assert not has_filing_to_do()
    keep_filing()
    assert store.latest().revision == revision


def test_a_deleted_post_that_an_editor_had_taught_it_is_unlearned(jokes, topics):
    item = make_item(jokes, "Quasar", "quasar")
    keep_filing()
    settle(Filing.objects.get(item=item), topics.space)
    assert suggest_topics("quasar")
    delete_items([item.pk])
    keep_filing()
    assert suggest_topics("quasar") == []


@pytest.mark.parametrize("days", [-2, 30])
def test_the_daily_check_trains_only_if_a_text_differs(jokes, topics, revision, days):
    def check():
        StoredTree.objects.update(checked=timezone.now() + timedelta(days=days))
        keep_filing()
        assert not has_filing_to_do()

    item = make_item(jokes, "Kitten", "kitten purr")
    keep_filing()
    Item.objects.filter(pk=item.pk).change(title="Comet", body="comet")
    check()
    assert store.latest().revision == revision
    assert Filing.objects.get(item=item).topic == topics.space

    Item.objects.filter(filing__topic=topics.space).update(title="Nebula", body="nebula")
    check()
    assert suggest_topics("nebula")
