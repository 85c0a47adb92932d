import io

import numpy as np
import pytest

from recommend.classify import METHODS, ROOT, TopicTree
from recommend.classify.self_training import fit_with_unlabelled
from recommend.classify.storage import from_arrays, to_arrays

ANIMALS, CATS, DOGS, SPACE, EMPTY = 1, 2, 3, 4, 5
PARENTS = {ANIMALS: ROOT, CATS: ANIMALS, DOGS: ANIMALS, SPACE: ROOT, EMPTY: ROOT}


def fit(tree, texts, topics, parents=PARENTS):
    return tree.fit(parents, tree.read(texts), topics, range(len(texts)))


def place(tree, *texts):
    return tree.place(tree.read(texts))


@pytest.fixture
def tree(corpus):
    tree = TopicTree()
    fit(tree, *corpus())
    return tree


def test_a_document_goes_down_to_its_leaf(tree):
    placed = place(tree, "kitten purr", "puppy bone", "comet orbit")
    assert placed.topic.tolist() == placed.leaf.tolist() == [CATS, DOGS, SPACE]
    assert placed.confidence.min() > 0.9
    assert not placed.second.any()


def test_a_document_stops_where_the_tree_is_no_longer_sure():
    tree = TopicTree()
    texts = ["pet cat", "pet dog", "pet eel", "far star"]
    fit(tree, texts, [CATS, DOGS, EMPTY, SPACE], PARENTS | {EMPTY: ANIMALS})
    placed = place(tree, "pet")
    assert placed.topic == ANIMALS
    assert placed.leaf[0] in (CATS, DOGS, EMPTY)


def test_a_close_runner_up_becomes_the_second_topic():
    tree = TopicTree()
    fit(tree, ["cat", "dog"], [CATS, DOGS])
    placed = place(tree, "cat dog")
    assert (placed.topic, placed.second) == (CATS, DOGS)


def test_a_topic_with_sub_topics_can_hold_documents_of_its_own(corpus):
    texts, topics = corpus()
    tree = TopicTree()
    fit(tree, [*texts, "zoo keeper", "zoo visit"], [*topics, ANIMALS, ANIMALS])
    assert place(tree, "zoo").leaf == ANIMALS


def test_no_text_and_unknown_words_stay_unfiled(tree):
    placed = place(tree, "", "?!", "xylophone")
    assert not placed.topic.any()
    assert (placed.leaf != ROOT).tolist() == [False, False, True]


@pytest.mark.parametrize("topics", [[], [CATS, CATS]])
def test_no_labels_or_one_topic_files_nothing(topics):
    tree = TopicTree()
    fit(tree, ["cat"] * len(topics), topics)
    assert place(tree, "cat").leaf == ROOT


def test_a_document_moved_to_another_branch_leaves_the_old_one(tree, corpus):
    text = corpus()[0][0]
    assert tree.learn(0, text, SPACE)
    assert place(tree, text).topic == SPACE
    assert tree.classifiers[ANIMALS].label_of(0) is None
    tree.forget(0, text)
    assert place(tree, text).topic == CATS


def test_an_empty_topic_comes_alive_with_its_first_document(tree):
    assert tree.learn(500, "flour butter oven", EMPTY)
    assert place(tree, "butter oven").topic == EMPTY


def test_a_first_sub_topic_asks_for_its_node_to_be_fitted(tree):
    tree.parents[6] = SPACE
    assert not tree.learn(500, "mars rover", 6)


def test_rearranging_topics_trains_only_the_nodes_that_it_touches(tree, corpus):
    texts, topics = corpus()
    assert fit(tree, texts, topics, PARENTS | {6: ROOT}) == []
    assert fit(tree, texts, topics, PARENTS | {6: ROOT, SPACE: 6}) == [ROOT]
    assert place(tree, "comet").leaf == SPACE
    merged = np.where(topics == DOGS, CATS, topics)
    assert fit(tree, texts, merged, PARENTS | {6: ROOT, SPACE: 6}) == []
    assert place(tree, "puppy").leaf == CATS


def test_a_loop_of_topics_is_refused():
    with pytest.raises(ValueError, match="does not lead up"):
        fit(TopicTree(), ["cat"], [1], {1: 2, 2: 1})


def test_the_explanation_names_the_telling_words(tree):
    reasons = tree.explain("The Kitten is about to purr", [CATS], most=2)
    assert set(reasons[CATS]) == {"kitten", "purr"}


@pytest.mark.parametrize("method", METHODS)
def test_a_tree_stored_without_pickle_answers_and_learns_as_before(method, corpus):
    tree, file = TopicTree(method), io.BytesIO()
    fit(tree, *corpus())
    np.savez(file, allow_pickle=False, **to_arrays(tree))
    file.seek(0)
    loaded = from_arrays(np.load(file, allow_pickle=False))
    texts = corpus(seed=1)[0]
    for each in (tree, loaded):
        each.learn(500, "kitten astronaut", SPACE)
    assert place(loaded, *texts).confidence.tolist() == place(tree, *texts).confidence.tolist()


def test_confident_unlabelled_documents_teach_new_words(corpus):
    texts, topics = corpus()
    tree = TopicTree()
    bags = tree.read([*texts, "comet orbit nebula", "xylophone"])
    assert fit_with_unlabelled(tree, PARENTS, bags, [*topics, ROOT, ROOT], range(len(bags))) == 1
    assert place(tree, "nebula", "xylophone").topic.tolist()[1] == ROOT
    assert tree.explain("nebula", [SPACE]) == {SPACE: ["nebula"]}
