"""The named conditions that a situation can meet, and how much each one matters."""

from collections.abc import Callable
from dataclasses import dataclass

from agent.places import FEATURES, PLACES
from agent.situation import Situation, Vote

MINUTE = 60
DAY = 86_400
# A longer gap between two pages begins a new visit.
VISIT_GAP = 30 * MINUTE
# Fewer voters than this are no crowd.
SMALLEST_CROWD = 3
DISTANCES_KEPT = 8
# With their ranks, which decide only whether a visitor who wants little talk hears them.
PARTY_MOMENTS = {
    **dict.fromkeys(["lobby", "voting", "spotlight", "waiting", "writing", "picking"], 58),
    **dict.fromkeys(["middling", "agreed", "paused"], 58),
    **dict.fromkeys(["loved", "hated", "split", "lone_fan", "lone_critic"], 75),
    **dict.fromkeys(["winner", "tie", "freddy_wins", "awards"], 75),
}
# Of today's five and the challenges, with their ranks.
GAME_MOMENTS = {
    **dict.fromkeys(["daily_voting", "daily_guessing", "challenge_playing"], 68),
    **dict.fromkeys(["challenge_hit", "challenge_miss"], 69),
    **dict.fromkeys(["daily_bullseye", "daily_close", "daily_fair", "daily_far"], 85),
    **dict.fromkeys(["daily_streak", "daily_no_crowd", "daily_sealed", "challenge_invited"], 85),
    **dict.fromkeys(["daily_won", "daily_lost", "daily_tied", "challenge_unclear"], 97),
    **dict.fromkeys(["challenge_alike", "challenge_same_order", "challenge_opposite"], 97),
}
ABOUT_A_PLAYER = ("spotlight", "lone_fan", "lone_critic", "winner")


@dataclass(frozen=True)
class Condition:
    name: str
    rank: int
    holds: Callable[[Situation], object]
    # The blanks that have a value whenever it holds.
    blanks: tuple[str, ...] = ()
    # Conditions of one family tire together.
    family: str = ""
    # The feature that a tip leads to.
    feature: str = ""


def on_vote(
    name: str, rank: int, holds: Callable[[Vote], object], *blanks: str, family: str = ""
) -> Condition:
    return Condition(name, rank, lambda s: s.vote and holds(s.vote), ("value", *blanks), family)


def at_hours(name: str, rank: int, first: int, last: int) -> Condition:
    hours = range(first, last + 1)
    return Condition(name, rank, lambda s: s.hour in hours, family="time")


def at_place(place: str) -> Condition:
    return Condition(f"at_{place}", 58, lambda s: s.place == place and not s.vote)


def in_party(moment: str) -> Condition:
    def holds(situation: Situation) -> bool:
        return situation.party is not None and situation.party.name == moment

    blanks = ("player",) if moment in ABOUT_A_PLAYER else ()
    return Condition(f"party_{moment}", PARTY_MOMENTS[moment], holds, blanks)


def in_game(moment: str) -> Condition:
    return Condition(moment, GAME_MOMENTS[moment], lambda s: s.moment == moment)


def tip(feature: str) -> Condition:
    def holds(situation: Situation) -> bool:
        return situation.has_voted and feature in situation.untried and not situation.moment

    return Condition(f"tip_{feature}", 47, holds, family="tip", feature=feature)


def run_of(vote: Vote, length: int, low: int, high: int) -> bool:
    """Whether the latest `length` votes, this one included, all lie from `low` to `high`."""
    latest = (vote.value, *vote.before[: length - 1])
    return len(latest) == length and low <= min(latest) and max(latest) <= high


def steps(vote: Vote, direction: int) -> bool:
    """Whether each of the latest four votes went further in `direction`."""
    if len(vote.before) < 3:
        return False
    third, second, first = vote.before[:3]
    return direction * vote.value > direction * third > direction * second > direction * first


def above_crowd(vote: Vote) -> float | None:
    if vote.crowd is None or vote.others < SMALLEST_CROWD:
        return None
    return vote.value - vote.crowd


def agrees(vote: Vote) -> bool:
    return (gap := above_crowd(vote)) is not None and abs(gap) <= 0.5


def miss(vote: Vote) -> int:
    return -1 if vote.guess is None else abs(vote.guess - vote.value)


def is_milestone(total: int) -> bool:
    return total in (10, 25, 50, 100, 250) or total % 500 == 0


def away_for(situation: Situation, least: float, most: float = float("inf")) -> bool:
    return situation.away is not None and least <= situation.away < most


def arrives(situation: Situation) -> bool:
    return situation.place == "home" or not away_for(situation, 0, VISIT_GAP)


def distance_within(situation: Situation, least: float, most: float) -> bool:
    if not situation.vote or len(situation.distances) < DISTANCES_KEPT:
        return False
    return least <= sum(situation.distances) / DISTANCES_KEPT <= most


_ALL = [
    # Greetings.
    Condition("first_visit", 98, lambda s: s.away is None and not (s.has_voted or s.name)),
    Condition("member_arrives", 90, lambda s: s.name and not s.vote and arrives(s), ("name",)),
    Condition("back_after_weeks", 92, lambda s: away_for(s, 14 * DAY), ("days",)),
    Condition("back_after_days", 82, lambda s: away_for(s, 2 * DAY, 14 * DAY), ("days",)),
    Condition("back_again", 72, lambda s: away_for(s, VISIT_GAP, 2 * DAY)),
    # Big moments.
    on_vote("first_vote", 100, lambda v: v.total == 1 and v.only_added),
    on_vote("milestone", 99, lambda v: is_milestone(v.total), "total"),
    on_vote("guessed_right", 96, lambda v: miss(v) == 0, "guess"),
    on_vote("guessed_close", 94, lambda v: miss(v) == 1, "guess"),
    on_vote("guessed_wrong", 95, lambda v: miss(v) >= 2, "guess"),
    Condition("own_item", 80, lambda s: s.own_item),
    Condition("all_voted", 78, lambda s: s.all_voted),
    # The run of votes.
    on_vote("run_of_same", 68, lambda v: run_of(v, 3, v.value, v.value), family="run"),
    on_vote("run_of_high", 64, lambda v: run_of(v, 4, 8, 10), family="run"),
    on_vote("run_of_low", 64, lambda v: run_of(v, 4, 1, 3), family="run"),
    on_vote("drought_ends", 66, lambda v: v.value >= 8 and sum(b <= 5 for b in v.before[:4]) == 4),
    on_vote("mood_swing", 60, lambda v: v.before and abs(v.value - v.before[0]) >= 7, "previous"),
    on_vote("climbing", 56, lambda v: steps(v, 1)),
    on_vote("falling", 56, lambda v: steps(v, -1)),
    # The crowd.
    on_vote("above_crowd", 62, lambda v: (above_crowd(v) or 0) >= 3, "crowd", "others"),
    on_vote("below_crowd", 62, lambda v: (above_crowd(v) or 0) <= -3, "crowd", "others"),
    on_vote("with_crowd", 50, agrees, "crowd", "others"),
    on_vote("only_voter", 46, lambda v: v.others == 0),
    Condition("contrarian", 49, lambda s: distance_within(s, 3, 9), family="character"),
    Condition("mainstream", 49, lambda s: distance_within(s, 0, 1), family="character"),
    on_vote("harsh", 46, lambda v: v.total >= 15 and v.average <= 4, "average", family="character"),
    on_vote(
        "generous", 46, lambda v: v.total >= 15 and v.average >= 7.5, "average", family="character"
    ),
    # The time between votes.
    on_vote("quick_vote", 46, lambda v: v.seconds is not None and v.seconds < 3),
    on_vote("slow_vote", 52, lambda v: 2 * MINUTE <= (v.seconds or 0) < VISIT_GAP, "minutes"),
    # The item.
    on_vote("long_liked", 55, lambda v: v.words >= 100 and v.value >= 8, "words"),
    on_vote("long_disliked", 55, lambda v: v.words >= 100 and v.value <= 3, "words"),
    on_vote("short_liked", 51, lambda v: 2 <= v.words <= 12 and v.value >= 8, "words"),
    on_vote("mature", 53, lambda v: v.mature),
    on_vote("picture", 47, lambda v: v.kind == "picture"),
    on_vote("sound", 49, lambda v: v.kind == "sound"),
    on_vote("video", 49, lambda v: v.kind == "video"),
    # The vote itself.
    on_vote("vote_10", 57, lambda v: v.value == 10),
    on_vote("vote_8_9", 48, lambda v: v.value in (8, 9)),
    on_vote("vote_6_7", 48, lambda v: v.value in (6, 7)),
    on_vote("vote_4_5", 48, lambda v: v.value in (4, 5)),
    on_vote("vote_2_3", 48, lambda v: v.value in (2, 3)),
    on_vote("vote_1", 57, lambda v: v.value == 1),
    Condition("member_votes", 44, lambda s: s.name and s.vote, ("name", "value")),
    # The visitor's clock.
    at_hours("night", 46, 0, 4),
    at_hours("morning", 42, 6, 9),
    at_hours("midday", 40, 12, 14),
    at_hours("evening", 40, 19, 22),
    Condition("monday", 41, lambda s: s.weekday == 0, family="time"),
    Condition("weekend", 41, lambda s: s.weekday in (5, 6), family="time"),
    *map(at_place, dict.fromkeys(PLACES.values())),
    *map(tip, FEATURES),
    *map(in_party, PARTY_MOMENTS),
    *map(in_game, GAME_MOMENTS),
    Condition("anytime", 0, lambda s: True),
]
CONDITIONS = {each.name: each for each in sorted(_ALL, key=lambda each: -each.rank)}
