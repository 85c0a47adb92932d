import numpy as np
import pytest

from benchmarks.taste.young_site import visit
from recommend.taste import (
    STRATEGIES,
    Curious,
    History,
    Items,
    Lineup,
    Prediction,
    ProbablyLiked,
    TasteModel,
    Turn,
    Votes,
)
from tests.recommend.taste.community import ITEMS, two_camps


def lineup_of(items, votes):
    model = TasteModel()
    model.fit(items, votes)
    return Lineup.of(model, items)


def choices(strategy, lineup, votes, turns=1, predict=lambda ids: Prediction.around(ids / 2)):
    history, random = History.of(votes), np.random.default_rng(0)
    allowed = ~np.isin(lineup.ids, history.items)
    turn = Turn(history, lineup.model.taste(history), lineup, allowed, predict, random)
    return [strategy.choose(turn) for _ in range(turns)]


def liked_by_all(ids, people=12):
    return Votes.of(
        np.repeat(range(people), len(ids)), np.tile(ids, people), [9] * people * len(ids)
    )


@pytest.mark.parametrize("kind", STRATEGIES)
def test_only_a_candidate_is_chosen(kind):
    all_but_one = dict.fromkeys(range(2, 21), 5)
    assert set(choices(kind(), lineup_of(ITEMS, two_camps()), all_but_one, 50)) == {1}


def test_probably_liked_takes_any_item_that_reaches_the_vote_limit():
    chosen = choices(ProbablyLiked(7, 20), lineup_of(ITEMS, two_camps()), {}, 200)
    assert set(chosen) == set(range(14, 21))


def test_probably_liked_settles_for_the_best_at_the_check_limit():
    drawn = []

    def predict(ids):
        drawn.extend(ids)
        return Prediction.around(1 + ids / 10)

    chosen = choices(ProbablyLiked(7, 3), lineup_of(ITEMS, two_camps()), {}, 1, predict)
    assert len(drawn) == 3
    assert chosen == [max(drawn)]


def test_near_copies_do_not_follow_each_other():
    joke = "a horse walks into a bar and the barman asks why the long face my friend "
    texts = [joke + ending for ending in ("today", "tonight", "again")] + ["knock knock", ""]
    votes = liked_by_all([1, 2, 3, 4, 5])
    votes.values[votes.items > 3] = 4
    lineup = lineup_of(Items.of([1, 2, 3, 4, 5], texts), votes)
    assert set(choices(Curious(), lineup, {}, 50)) == {1, 2, 3}
    assert set(choices(Curious(), lineup, {1: 9}, 50)) <= {4, 5}
    assert set(choices(Curious(), lineup, {1: 9, 4: 4, 5: 4}, 50)) == {2, 3}


def test_among_thousands_of_unknown_items_proven_ones_still_come_first():
    votes = liked_by_all(range(1, 41))
    votes.values[votes.items > 20] = 4
    chosen = np.array(choices(Curious(), lineup_of(Items.of(range(1, 12_001)), votes), {}, 200))
    assert 0.6 < np.mean(chosen <= 20) < 0.9
    assert not np.isin(chosen, range(21, 41)).any()


def test_uploads_get_their_ten_votes_even_behind_a_large_import():
    uploaders = [0] * 20 + [7] * 5 + [0] * 5000
    lineup = lineup_of(Items.of(range(1, 5026), uploaders=uploaders), liked_by_all(range(1, 21)))
    counts, random = lineup.votes.copy(), np.random.default_rng(0)
    totals, taste = 9.0 * counts, lineup.model.taste(History())
    for _ in range(500):
        lineup = lineup.tallied(counts.copy(), counts, totals)
        turn = Turn(History(), taste, lineup, np.ones(len(counts), bool), None, random)
        position = Curious().choose(turn) - 1
        counts[position] += 1
        totals[position] += 1 if uploaders[position] else 9
    assert counts[20:25].min() >= 10


def young_site(count, **traits):
    items = Items.of(range(count), **traits)
    return items, lineup_of(items, Votes.of([], [], []))


def test_a_newcomers_first_items_span_the_topics_and_kinds():
    topics, kinds = np.arange(120) % 6, np.repeat(["text", "picture"], [110, 10])
    _, lineup = young_site(120, topics=topics[:, None].tolist(), kinds=kinds)
    votes = {}
    for _ in range(6):
        votes[choices(Curious(), lineup, votes)[0]] = 7
    assert set(topics[list(votes)]) == set(range(6))
    assert set(kinds[list(votes)]) == {"text", "picture"}


@pytest.mark.parametrize("count", [400, 6000], ids=["every item scored", "a shortlist"])
def test_a_topic_lover_gets_mostly_their_topic_but_not_only(count):
    topics = np.arange(count) % 8
    texts = [" ".join(f"w{(n * step) % 199}" for step in range(1, 13)) for n in range(count)]
    items, lineup = young_site(count, texts=texts, topics=topics[:, None].tolist())
    shown = visit(items, lineup, topics == 3, np.random.default_rng(0))
    assert 16 <= shown[10:].sum() < 20


@pytest.mark.parametrize("count", [47, 48, 100, 3001])
def test_the_shortlist_holds_the_best_item_wherever_it_is(count, monkeypatch):
    monkeypatch.setattr("recommend.taste.lineup.FEW_DETAILS", -1)
    _, lineup = young_site(count)
    for best in 0, count // 2, count - 1:
        assert best in lineup.shortlist(np.arange(count) == best)
