from collections import Counter
from random import Random

import pytest

from agent.blanks import BLANK, value_of
from agent.choosing import choose
from agent.conditions import CONDITIONS
from agent.library import faces, repertoires
from agent.memory import REMARKS_KEPT
from agent.situation import Situation, Vote
from tests.agent.situations import any_situation


def converse(situations, language="en"):
    said, remarks, chance = [], [], Random(0)
    for situation in situations:
        remarks.append(choose(situation, said, repertoires()[language], chance))
        said = [remarks[-1].key, *said][:REMARKS_KEPT]
    return remarks


@pytest.fixture(scope="module", params=["en", "el"])
def long_life(request):
    chance = Random(1)
    situations = [any_situation(chance) for _ in range(40_000)]
    return request.param, situations, converse(situations, request.param)


def test_every_condition_can_win(long_life):
    _, _, remarks = long_life
    assert {remark.condition.name for remark in remarks} == set(CONDITIONS)


def test_every_remark_and_every_face_can_appear(long_life):
    language, _, remarks = long_life
    written = {
        each.text for group in repertoires()[language].by_condition.values() for each in group
    }
    assert {remark.text for remark in remarks} == written
    assert len(written) > 150
    assert {remark.face for remark in remarks} == faces()


def test_a_remark_is_made_only_when_its_condition_holds_and_its_blanks_are_known(long_life):
    language, situations, remarks = long_life
    for situation, remark in zip(situations, remarks, strict=True):
        assert remark.condition.holds(situation)
        for blank in BLANK.findall(remark.text):
            assert value_of(blank, situation, language) not in ("", "None")


@pytest.mark.parametrize("language", ["en", "el"])
@pytest.mark.parametrize(
    "situation",
    [Situation(away=1), Situation(), Situation(away=1, vote=Vote(10, (10, 10, 10), total=77))],
)
def test_no_remark_returns_within_ten_pages_even_if_nothing_changes(situation, language):
    texts = [remark.text for remark in converse([situation] * 200, language)]
    assert all(text not in texts[max(0, page - 10) : page] for page, text in enumerate(texts))


def test_the_highest_condition_speaks_first():
    vote = Vote(10, total=100, others=9, crowd=2.0)
    [remark] = converse([Situation(away=1, has_voted=True, vote=vote, hour=3)])
    assert remark.condition.name == "milestone"


def test_a_condition_that_always_holds_does_not_drown_the_rest():
    vote = Vote(10, (10, 10, 10, 10), total=77, average=10, others=9, crowd=4.0)
    remarks = converse([Situation(away=1, has_voted=True, vote=vote)] * 100)
    assert max(Counter(remark.condition.name for remark in remarks).values()) <= 30
