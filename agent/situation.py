"""The facts about a request from which Freddy's remark is chosen."""

from dataclasses import dataclass


@dataclass(slots=True)
class Vote:
    """The vote just cast, with its item's traits and the visitor's record."""

    value: int
    # Their latest votes before this one, newest first.
    before: tuple[int, ...] = ()
    # The number and the mean of all their votes, this one included.
    total: int = 1
    average: float = 5.5
    # False if they have changed or withdrawn a vote, so a total of 1 is not their first.
    only_added: bool = True
    # Since their previous vote.
    seconds: float | None = None
    # The number and the mean of everyone else's votes on the item.
    others: int = 0
    crowd: float | None = None
    kind: str = "text"
    words: int = 0
    mature: bool = False
    # What Freddy sealed beforehand, in the game.
    guess: int | None = None


@dataclass(slots=True)
class PartyMoment:
    # One of `conditions.PARTY_MOMENTS`.
    name: str
    # The name of the player whom it is about.
    player: str = ""


@dataclass(slots=True)
class Situation:
    place: str = ""
    # Empty for a visitor without an account.
    name: str = ""
    # Their local time, when the browser has told it. Monday is 0.
    hour: int | None = None
    weekday: int | None = None
    # Seconds since their previous page, if Freddy remembers one.
    away: float | None = None
    has_voted: bool = False
    vote: Vote | None = None
    party: PartyMoment | None = None
    # In today's five or a challenge: one of `conditions.GAME_MOMENTS`.
    moment: str = ""
    # How far their latest votes were from the crowd's, to the nearest point.
    distances: tuple[int, ...] = ()
    # About the item on the page.
    own_item: bool = False
    all_voted: bool = False
    # Features that this page can link to and that they have not tried.
    untried: frozenset[str] = frozenset()
