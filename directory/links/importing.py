"""List a file's links under its topics."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from django.db.models import Max

from directory.link_urls import clean_url, url_key
from directory.links.reading.records import LinkRecord
from directory.links.text import one_line
from directory.listing import NewLink, add_links, finish_adding
from directory.models import Link
from directory.topics import DEEPEST, add_topics, clean_name
from runtime.pacing import paced
from runtime.queries import fetch, placeholders
from tablefiles import BadRow

REMEMBERED_NAMES = 50_000
KEYS_PER_QUERY = 5000

TopicPath = tuple[str, ...]


class ImportStatus(StrEnum):
    ADDED = "added"
    KNOWN = "duplicate"  # The site had it before this import.
    REPEATED = "repeat"  # It stands earlier in this file.
    REFUSED = "refused"
    PRIVATE = "private"


class ImportResult(NamedTuple):
    line: int
    key: int | None
    status: ImportStatus
    detail: str = ""


def import_links(
    batches: Iterable[Sequence[LinkRecord | BadRow]], levels: int = DEEPEST
) -> Iterator[list[ImportResult]]:
    """Yield the results of each batch. Topics deeper than `levels` fold into their ancestors."""
    importer = _Importer(min(levels, DEEPEST))
    try:
        for batch in batches:
            yield sorted(importer.add(batch), key=lambda result: result.line)
    finally:
        if importer.has_added:
            finish_adding()


def link_ids(keys: Sequence[int]) -> dict[int, int]:
    """The ids of the stored links that have these keys, by key."""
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

    def add(self, batch: Sequence[LinkRecord | BadRow]) -> Iterator[ImportResult]:
        links: list[tuple[int, LinkRecord]] = []
        declared: list[TopicPath] = []
        for record in batch:
            if isinstance(record, BadRow):
                yield ImportResult(record.line, None, ImportStatus.REFUSED, record.reason)
                continue
            if record.is_private:
                yield ImportResult(record.line, None, ImportStatus.PRIVATE)
                continue
            try:
                path = tuple(map(self._clean_name, record.path[: self._levels]))
                if record.url is None:
                    declared.append(path)
                else:
                    url = _web_url(record.url)
                    links.append((url_key(url), record._replace(url=url, path=path)))
            except ValueError as error:
                what = one_line(record.url or "/".join(record.path), 80)
                yield ImportResult(
                    record.line, None, ImportStatus.REFUSED, f"{what or 'No url'}: {error}"
                )
        _topic_ids(declared)
        yield from self._list(links)

    def _list(self, links: list[tuple[int, LinkRecord]]) -> Iterator[ImportResult]:
        """Known links are skipped first, or they would recreate topics that were merged away."""
        known = link_ids([key for key, _ in links])
        new: dict[int, LinkRecord] = {}
        for key, record in links:
            if key in known and known[key] <= self._last_id_before:
                yield ImportResult(record.line, key, ImportStatus.KNOWN)
            elif key in known or key in new:
                yield ImportResult(record.line, key, ImportStatus.REPEATED, _repeat(record))
            else:
                new[key] = record
        topic_ids = _topic_ids(record.path for record in new.values())
        self.has_added |= bool(new)
        rows = [
            NewLink(url or "", one_line(title, 200), one_line(text, 500), topic_ids.get(path))
            for _, url, title, text, path, _ in new.values()
        ]
        added_meanwhile = set(add_links(rows))
        for position, (key, record) in enumerate(new.items()):
            yield ImportResult(
                record.line,
                key,
                ImportStatus.KNOWN if position in added_meanwhile else ImportStatus.ADDED,
            )


def _topic_ids(paths: Iterable[TopicPath]) -> dict[TopicPath, int]:
    topic_ids: dict[TopicPath, int] = {}
    for some in paced(list(dict.fromkeys(filter(None, paths))), most=1000):
        topic_ids |= add_topics(some)
    return topic_ids


def _web_url(typed: str) -> str:
    """A file's stray word, such as N/A, must not pass for the name of a host."""
    if "\ufffd" in typed:
        raise ValueError("The address holds a broken character.")
    if ":" not in typed and "." not in typed.partition("/")[0].strip(". "):
        raise ValueError("That is not a web address.")
    return clean_url(typed)


def _repeat(record: LinkRecord) -> str:
    place = f" in {'/'.join(record.path)}" if record.path else ""
    return f"{record.url}{place} repeats an earlier address."
