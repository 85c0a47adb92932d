"""What every classifier promises, then what is particular to each."""

import csv
import gzip

import numpy as np
import pytest

from recommend.classify import METHODS, bayes, margin, new_classifier
from recommend.classify.bayes import VARIANTS, NaiveBayes, Policy, Variant
from recommend.classify.measures import measure, rates


@pytest.fixture(params=METHODS)
def classifier(request, corpus):
    classifier = new_classifier(request.param)
    texts, labels = corpus()
    return classifier.fit(classifier.reader.read(texts), labels)


def test_unseen_documents_get_their_class(classifier, corpus):
    texts, labels = corpus(seed=1)
    assert rates(labels, classifier.predict(classifier.reader.read(texts))).accuracy > 0.8


def test_probabilities_add_up_even_without_text(classifier):
    chances = classifier.probabilities(classifier.reader.read(["", "unheard", "cat"]))
    assert chances.sum(axis=1) == pytest.approx([1, 1, 1])


def test_a_correction_changes_the_prediction_and_can_be_taken_back(classifier):
    bag = classifier.reader.read(["kitten whiskers astronaut"])
    assert classifier.predict(bag) == 2
    classifier.learn(500, bag, 4)
    assert classifier.predict(bag) == 4
    classifier.forget(500, bag)
    assert classifier.predict(bag) == 2
    assert classifier.label_of(500) is None


def test_a_relabelled_document_counts_once(classifier, corpus):
    bag = classifier.reader.read(corpus()[0][:1])
    classifier.learn(0, bag, 4)
    classifier.learn(0, bag, 3)
    assert classifier.label_of(0) == 3
    assert classifier.predict(bag) == 3


def test_a_new_class_is_learned_from_one_document(classifier):
    read = classifier.reader.read
    classifier.learn(500, read(["flour butter oven"]), 9)
    assert classifier.predict(read(["butter and flour", "orbit comet moon"])).tolist() == [9, 4]


@pytest.mark.parametrize("method", METHODS)
def test_one_class_is_refused(method):
    classifier = new_classifier(method)
    with pytest.raises(ValueError, match="two classes"):
        classifier.fit(classifier.reader.read(["cat", "kitten"]), [1, 1])


def test_an_unknown_method_is_told_the_choices():
    with pytest.raises(ValueError, match="margin, mnb, toe, wn, spda, spdwnac"):
        new_classifier("svm")


def test_compiled_and_plain_training_agree(corpus, monkeypatch):
    texts, labels = corpus()
    bags = margin.MarginClassifier.reader.read(texts)
    plain = margin.MarginClassifier().fit(bags, labels)
    monkeypatch.setattr(margin, "WORTH_COMPILING", 0)
    compiled = margin.MarginClassifier().fit(bags, labels)
    np.testing.assert_allclose(compiled.weights, plain.weights, atol=1e-4)


@pytest.mark.parametrize("variant", [*VARIANTS.values(), Variant(Policy.TUM), Variant(Policy.TUNE)])
def test_compiled_and_plain_naive_bayes_agree(corpus, monkeypatch, variant):
    texts, labels = corpus()
    bags = NaiveBayes.reader.read(texts)
    labels[::7] = np.roll(labels[::7], 1)  # Enough errors for the stack to come round.
    plain = NaiveBayes(variant, passes=3).fit(bags, labels)
    monkeypatch.setattr(bayes, "WORTH_COMPILING", 0)
    compiled = NaiveBayes(variant, passes=3).fit(bags, labels)
    assert compiled.errors.pushed == plain.errors.pushed > len(plain.errors.ring_truths)
    for name in ("last_pass", "counts", "lessons", "times_learned", "stored_masses"):
        np.testing.assert_allclose(getattr(compiled, name), getattr(plain, name), rtol=1e-4)
    np.testing.assert_allclose(compiled.scores(bags), plain.scores(bags), atol=1e-2)


def test_naive_bayes_scores_follow_the_formula():
    bags = NaiveBayes.reader.read(["cat cat fur", "dog fur", "dog"])
    classifier = NaiveBayes(VARIANTS["mnb"], passes=1).fit(bags, [1, 2, 2])
    cat = 2 / 3 * np.log(3)
    score = np.log(1 / 2) + np.log(3) * np.log((cat + 0.001) / 0.001)
    assert classifier.scores(NaiveBayes.reader.read(["cat"]))[0] == pytest.approx([score, -score])


def test_the_policies_differ_in_how_much_they_learn(corpus):
    texts, labels = corpus()
    bags = NaiveBayes.reader.read(texts)
    learned = {policy: NaiveBayes(Variant(policy), passes=1).fit(bags, labels) for policy in Policy}
    mass = {policy: classifier.counts.sum() for policy, classifier in learned.items()}
    assert mass[Policy.TOE] < mass[Policy.TUM] < mass[Policy.TEFT]
    assert learned[Policy.TUNE].last_pass.tolist() == labels.tolist()


def test_decay_halves_the_counts_between_passes():
    bags = NaiveBayes.reader.read(["cat", "dog", "dog", "cat"])
    once, twice = (NaiveBayes(VARIANTS["mnb"], passes).fit(bags, [1, 2, 2, 1]) for passes in (1, 2))
    np.testing.assert_allclose(twice.counts, 1.5 * once.counts)


@pytest.mark.slow
def test_on_real_pages_spda_evens_out_the_classes_and_the_default_is_accurate(shared_data):
    csv.field_size_limit(10_000_000)
    parts = []
    for part in ("train", "test"):
        path = shared_data / "directory" / f"webkb-{part}.csv.gz"
        with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
            rows = list(csv.DictReader(file))
        labels = np.unique([row["category"] for row in rows], return_inverse=True)[1]
        parts += [[row["body"] for row in rows], labels]
    bags, labels = NaiveBayes.reader.read(parts[0]), parts[1]

    def deviation(method, seed=0):
        classifier = NaiveBayes(VARIANTS[method], seed=seed).fit(bags, labels)
        return rates(labels, classifier.last_pass).deviation

    # The smallest class has 110 pages, so one run's deviation varies by about 0.01.
    assert np.mean([deviation("spda", seed) for seed in range(3)]) <= 0.06
    assert deviation("mnb") > 0.3
    assert measure("margin", *parts).held_out.macro_f1 > 0.82
