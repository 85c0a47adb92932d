import pytest

from recommend.matching import matchers
from recommend.matching.corpus import Document
from recommend.matching.index import Index
from recommend.matching.matchers import MATCHERS, aggregate, match
from recommend.matching.related import rarest_words, related
from tests.retellings import BAKER, LIGHTHOUSE, LIGHTHOUSE_RETOLD, OTHER_LIGHTHOUSE

SMART_FROGS, DOG, FROG, SCIENTIST, START, POND, TAXES = range(7)
FROGS = Index.of(
    [
        Document(SMART_FROGS, "The smart frogs", "They moved their pond uphill before the flood."),
        Document(DOG, "A smart dog", "It buried the vet's calendar."),
        Document(FROG, "The frog prince", "He kept the tongue and is popular at picnics."),
        Document(SCIENTIST, "The scientist", "Frogs, more frogs, a frog and smart frogs. " * 3),
        Document(START, "The start flags", "The race began when someone sneezed."),
        Document(POND, "Wet feet", "They moved their tent uphill after the flood."),
        Document(TAXES, "Is it on?", "Nobody laughs at the auditor twice."),
    ]
)


def found(name, index=FROGS, **options):
    return [other.id for other in match(name, index, 0, **options)]


def test_there_are_eleven_matchers_and_none_returns_the_item_itself():
    assert len(MATCHERS) == 11
    for name in MATCHERS:
        assert found(name)
        assert SMART_FROGS not in found(name)


def test_the_smart_frogs_match_more_titles_as_matching_gets_fuzzier():
    assert found("TTBasic") == [DOG]
    assert found("TTSoundex") == [DOG, FROG]
    assert found("TTLevenshtein")[0] == START


def test_counting_words_in_the_content_favours_the_long_joke():
    best = match("TCBasic", FROGS, SMART_FROGS)[0]
    assert (best.id, best.score, best.words) == (SCIENTIST, 12, ["frogs", "smart"])
    assert match("TCSoundex", FROGS, SMART_FROGS)[0].score == 15


def test_only_the_content_matchers_read_the_source_s_body():
    assert POND not in found("TCMetaphone")
    assert POND in found("CCMetaphone")
    assert found("CCLevenshtein")[0] == POND


def test_stop_words_are_not_matched():
    assert found("TTBasic", stop_words={"smart", "the"}) == []


def test_greek_is_matched_by_sound():
    index = Index.of(
        [Document(0, "Ο Τοτός", ""), Document(1, "Totos", ""), Document(2, "Ψάρι", "")]
    )
    for name in ["TTBasic", "TTSoundex", "TTMetaphone"]:
        assert found(name, index) == [1]


def test_the_aggregate_needs_two_matchers_and_sorts_by_average_vote():
    averages = {FROG: 9, DOG: 4, SCIENTIST: 6, POND: 10}
    agreed = aggregate(FROGS, SMART_FROGS, lambda ids: averages)
    assert [other.id for other in agreed] == [FROG, SCIENTIST, DOG]
    assert agreed[-1].score == 5


def test_levenshtein_reads_a_bounded_amount_nearest_in_size_first(monkeypatch):
    monkeypatch.setattr(matchers, "MOST_COMPARED_WORDS", 12)
    assert len(found("CCLevenshtein")) == 1


def test_related_shows_each_other_joke_once_and_no_copy_of_the_source():
    texts = [LIGHTHOUSE, LIGHTHOUSE_RETOLD, *[LIGHTHOUSE] * 40, *[OTHER_LIGHTHOUSE] * 5, BAKER]
    texts += [f"filler{number}" for number in range(300)]
    index = Index.of(Document(pk, "", text) for pk, text in enumerate(texts))
    [other] = [other for other in related(index, 0) if other.id != 1]
    assert texts[other.id] == OTHER_LIGHTHOUSE
    assert set(other.words[:2]) == {"lighthouse", "keeper"}


def test_related_does_not_favour_a_long_text():
    rambling = " ".join(f"word{number}" for number in range(400))
    index = Index.of(
        [
            Document(0, "Walrus", "A walrus buys a trombone and regrets nothing."),
            Document(1, "Saga", f"{rambling} walrus trombone walrus {rambling} walrus trombone"),
            Document(2, "Dentist", "The walrus asked about braces."),
        ]
    )
    assert [other.id for other in related(index, 0)] == [2, 1]


@pytest.mark.parametrize("name", MATCHERS)
def test_an_item_without_words_matches_nothing(name):
    assert found(name, Index.of([Document(0, "?!", ""), Document(1, "Frogs", "")])) == []


def test_the_rarest_words_are_chosen_to_lead_to_other_items():
    assert rarest_words(FROGS, SMART_FROGS, limit=4) == ["uphill", "frogs", "flood", "smart"]
    assert "pond" in rarest_words(FROGS, SMART_FROGS)
