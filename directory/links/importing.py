"""List a file's links under its topics."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from django.db.models import Max

from directory.addresses import address_key, clean_address
from directory.links.reading.entries import Entry
from directory.links.wording import one_line
from directory.listing import NewLink, add_links, finish_adding
from directory.models import Link
from directory.topics import DEEPEST, add_topics, clean_name
from runtime.pacing import paced
from runtime.queries import fetch, placeholders
from tablefiles import BadRow

REMEMBERED_NAMES = 50_000
KEYS_PER_QUERY = 5000

TopicPath = tuple[str, ...]


class Fate(StrEnum):
    ADDED = "added"
    KNOWN = "duplicate"  # The site had it before this import.
    REPEATED = "repeat"  # It stands earlier in this file.
    REFUSED = "refused"


class Outcome(NamedTuple):
    line: int
    key: int | None
    fate: Fate
    detail: str = ""


def import_links(
    batches: Iterable[Sequence[Entry | BadRow]], levels: int = DEEPEST
) -> Iterator[list[Outcome]]:
    """What became of each batch's links. Topics deeper than `levels` fold into their ancestors."""
    importer = _Importer(min(levels, DEEPEST))
    try:
        for batch in batches:
            yield sorted(importer.add(batch), key=lambda outcome: outcome.line)
    finally:
        if importer.has_added:
            finish_adding()


def link_ids(keys: Sequence[int]) -> dict[int, int]:
    """The ids, by key, of those that the site has."""
    found: dict[int, int] = {}
    for start in range(0, len(keys), KEYS_PER_QUERY):
        some = keys[start : start + KEYS_PER_QUERY]
        rows = fetch(
            f"SELECT key, id FROM directory_link WHERE key IN ({placeholders(some)})", some
        )
        found.update((key, link_id) for key, link_id in rows)
    return found


class _Importer:
    def __init__(self, levels: int) -> None:
        self.has_added = False
        self._levels = levels
        self._last_id_before = Link.objects.aggregate(last=Max("pk"))["last"] or 0
        self._clean_name = lru_cache(REMEMBERED_NAMES)(clean_name)

    def add(self, batch: Sequence[Entry | BadRow]) -> Iterator[Outcome]:
        links: list[tuple[int, Entry]] = []
        declared: list[TopicPath] = []
        for entry in batch:
            if isinstance(entry, BadRow):
                yield Outcome(entry.line, None, Fate.REFUSED, entry.reason)
                continue
            try:
                path = tuple(map(self._clean_name, entry.path[: self._levels]))
                if entry.address is None:
                    declared.append(path)
                else:
                    address = _web_address(entry.address)
                    links.append((address_key(address), entry._replace(address=address, path=path)))
            except ValueError as error:
                what = one_line(entry.address or "/".join(entry.path), 80)
                yield Outcome(entry.line, None, Fate.REFUSED, f"{what or 'No address'}: {error}")
        _topic_ids(declared)
        yield from self._list(links)

    def _list(self, links: list[tuple[int, Entry]]) -> Iterator[Outcome]:
        """Known links are set aside first, lest they bring back topics that were merged away."""
        known = link_ids([key for key, _ in links])
        new: dict[int, Entry] = {}
        for key, entry in links:
            if key in known and known[key] <= self._last_id_before:
                yield Outcome(entry.line, key, Fate.KNOWN)
            elif key in known or key in new:
                yield Outcome(entry.line, key, Fate.REPEATED, _repeat(entry))
            else:
                new[key] = entry
        topic_ids = _topic_ids(entry.path for entry in new.values())
        self.has_added |= bool(new)
        rows = [
            NewLink(address or "", one_line(title, 200), one_line(text, 500), topic_ids.get(path))
            for _, address, title, text, path in new.values()
        ]
        added_meanwhile = set(add_links(rows))
        for position, (key, entry) in enumerate(new.items()):
            yield Outcome(
                entry.line, key, Fate.KNOWN if position in added_meanwhile else Fate.ADDED
            )


def _topic_ids(paths: Iterable[TopicPath]) -> dict[TopicPath, int]:
    topic_ids: dict[TopicPath, int] = {}
    for some in paced(list(dict.fromkeys(filter(None, paths))), most=1000):
        topic_ids |= add_topics(some)
    return topic_ids


def _web_address(typed: str) -> str:
    """A file's stray word, such as N/A, must not pass for the name of a host."""
    if "\ufffd" in typed:
        raise ValueError("The address holds a broken character.")
    if ":" not in typed and "." not in typed.partition("/")[0].strip(". "):
        raise ValueError("That is not a web address.")
    return clean_address(typed)


def _repeat(entry: Entry) -> str:
    place = f" in {'/'.join(entry.path)}" if entry.path else ""
    return f"{entry.address}{place} repeats an earlier address."
