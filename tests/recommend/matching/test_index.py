from unittest import mock

from hypothesis import given, settings
from hypothesis import strategies as st

from recommend.matching import index as index_module
from recommend.matching.corpus import Document
from recommend.matching.index import Index
from recommend.matching.related import related
from recommend.matching.retold import Retellings
from recommend.matching.search import search
from recommend.matching.snapshot import load_index, save_index

WORDS = ["walrus", "teapot", "βάτραχος", "🐸", "violin"]
texts = st.lists(st.sampled_from(WORDS), max_size=4).map(" ".join)
changes = st.lists(st.dictionaries(st.integers(1, 6), st.none() | texts, max_size=3), max_size=6)


@settings(max_examples=60)
@given(changes)
def test_after_any_additions_edits_and_removals_it_finds_what_is_there(batches):
    index, present = Index(), {}
    with mock.patch.object(index_module, "MERGE_AFTER", 3):
        for batch in batches:
            present |= batch
            added = [Document(pk, "", text) for pk, text in batch.items() if text is not None]
            index = index.updated(added, [pk for pk, text in batch.items() if text is None])
    for word in WORDS:
        holders = [pk for pk, text in present.items() if text and word in text]
        assert sorted(search(index, word).ids) == sorted(holders)
    for pk, text in present.items():
        if text is not None:
            row = index.row_of(pk)
            found = [*related(index, row), *Retellings(index).of_row(row)]
            assert all(present[other.id] and other.id != pk for other in found)


def test_an_update_leaves_the_index_that_others_are_reading_alone():
    before = Index.of([Document(1, "", "walrus")])
    after = before.updated([Document(2, "", "walrus teapot")], removed=[1])
    assert (search(before, "walrus").ids, search(before, "teapot").ids) == ([1], [])
    assert search(after, "walrus").ids == [2]


def test_a_saved_index_answers_the_same_and_still_takes_changes(tmp_path):
    many = [Document(pk, f"Number {pk}", WORDS[pk % 5]) for pk in range(1100)]
    index = Index.of(many).updated([Document(2000, "", "walruses")], removed=[5])
    save_index(index, tmp_path / "index")
    loaded = load_index(tmp_path / "index")
    for query in ["walrus", "vatraxos", "number 7"]:
        assert search(loaded, query) == search(index, query)
    assert search(loaded.updated([Document(2001, "", "oboe")]), "oboe").ids == [2001]
