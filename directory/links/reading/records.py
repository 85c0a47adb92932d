from typing import NamedTuple


class LinkRecord(NamedTuple):
    """A link as its file gives it. Without a URL, it only declares its topic."""

    line: int
    url: str | None
    title: str = ""
    description: str = ""
    path: tuple[str, ...] = ()
    is_private: bool = False
