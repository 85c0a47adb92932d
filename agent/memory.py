"""What Freddy remembers about one browser. It fits in a cookie of about 230 bytes."""

import re
from dataclasses import dataclass, field

from agent.conditions import DISTANCES_KEPT

KEY_LENGTH = 3
REMARKS_KEPT = 60
_KEY = re.compile(rf"[\w-]{{{KEY_LENGTH}}}", re.ASCII)
_COOKIE = re.compile(
    rf"(\d{{1,11}})\.(\d{{1,18}})\.(\d{{1,18}})\.(\d{{1,6}})\.(\d{{0,{DISTANCES_KEPT}}})"
    rf"\.([\w-]{{0,{KEY_LENGTH * REMARKS_KEPT}}})(?:\.(\d{{1,11}}))?",
    re.ASCII,
)


@dataclass(slots=True)
class Memory:
    # The time of their previous page in seconds since 1970, or 0.
    seen: int = 0
    # Their vote revision at that time.
    revision: int = 0
    # Identifies the last vote that he reacted to.
    vote: int = 0
    # A bit for each of `places.FEATURES`.
    tried: int = 0
    distances: tuple[int, ...] = ()
    # Keys of remarks, newest first.
    said: list[str] = field(default_factory=list)
    # The time of the last page of their previous visit, or 0.
    left: int = 0

    @classmethod
    def from_cookie(cls, cookie: str) -> "Memory":
        """Parse the cookie, or start afresh if it is damaged.

        It is not signed, because changing it affects only what its owner hears.
        """
        found = _COOKIE.fullmatch(cookie)
        if not found:
            return cls()
        *numbers, distances, said, left = found.groups()
        seen, revision, vote, tried = map(int, numbers)
        keys = _KEY.findall(said)
        return cls(seen, revision, vote, tried, tuple(map(int, distances)), keys, int(left or 0))

    def to_cookie(self) -> str:
        distances = "".join(map(str, self.distances[:DISTANCES_KEPT]))
        said = "".join(self.said[:REMARKS_KEPT])
        return (
            f"{self.seen}.{self.revision}.{self.vote}.{self.tried}.{distances}.{said}.{self.left}"
        )
