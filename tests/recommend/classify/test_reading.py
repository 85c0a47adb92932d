from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from recommend.classify.bags import Reader
from recommend.classify.phrases import PhraseReader, page_phrases
from recommend.text import words

PLAIN = Reader(lead=0, paired=0)


def keys(text, reader=PLAIN):
    return set(reader.read([text]).keys.tolist())


@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(st.lists(st.text("abcAB1é '\n.\x00-", max_size=60), max_size=5))
def test_a_bag_counts_the_same_words_as_the_rest_of_the_site(texts):
    bags = PLAIN.read(texts)
    for number, text in enumerate(texts):
        assert sorted(bags.take([number]).counts) == sorted(Counter(words(text)).values())


def test_a_word_has_one_key_whatever_surrounds_it():
    assert keys("Internationalisation!") <= keys("«ΚΑΦΕΣ» internationalisation")


def test_long_words_that_differ_in_one_letter_stay_apart():
    word = "a" * 24
    assert len(keys(" ".join(word[:at] + "b" + word[at + 1 :] for at in range(24)))) == 24


def test_greek_words_are_one_term_in_any_case_and_ending():
    assert keys("Ο γιατρός") == keys("ο ΓΙΑΤΡΟΥ") == keys("ο γιατροί")


def test_documents_read_alike_alone_and_in_a_crowd():
    texts = [f"text number {number} of many" for number in range(600)]
    alone, crowd = Reader().read([texts[555]]), Reader().read(texts).take([555])
    assert (alone.keys.tolist(), alone.counts.tolist()) == (
        crowd.keys.tolist(),
        crowd.counts.tolist(),
    )


def test_the_opening_counts_most_and_its_word_order_matters():
    assert Reader(paired=0).read(["first second"]).counts.max() == 6
    assert keys("dog bites man", Reader()) != keys("man bites dog", Reader())


def test_a_page_loses_its_scripts_menus_and_keyword_lists():
    page = (
        "<script>var tracked = all the visitors;</script><ul><li>Home</li><li>About us</li></ul>"
        f"<p>We breed <i>very</i> small horses.</p><p>{'cheap ' * 21}</p>"
    )
    assert page_phrases(page) == ["We breed very small horses"]


def test_naive_bayes_reads_words_of_3_to_20_characters_and_keeps_short_plain_texts():
    reader = PhraseReader()
    assert keys(f"an owl {'x' * 21}", reader) == keys("owl", reader) != set()
