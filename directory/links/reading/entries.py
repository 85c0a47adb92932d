from typing import NamedTuple


class Entry(NamedTuple):
    """A link as its file gives it. With no address at all, it only declares its topic."""

    line: int
    address: str | None
    title: str = ""
    description: str = ""
    path: tuple[str, ...] = ()
