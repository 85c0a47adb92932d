"""Reads the HTML that browsers and read-later services export bookmarks as."""

import re
from collections.abc import Iterator
from html.parser import HTMLParser
from itertools import chain
from pathlib import Path
from typing import TextIO

from directory.links.reading.records import LinkRecord
from directory.links.text import escape_bare_ampersands
from tablefiles import TableError, limits
from tablefiles.sources import open_text

DEEPEST_FOLDER = 100
# The toolbar and "Other bookmarks" are places in the browser, and say nothing of a link's topic.
_BROWSERS_OWN = {"personal_toolbar_folder", "unfiled_bookmarks_folder"}
_UNFINISHED_REFERENCE = re.compile(r"&\w{0,40}\Z")


def read_bookmarks(path: Path, encoding: str | None, notes: list[str]) -> Iterator[LinkRecord]:
    parser = _BookmarkParser()
    with open_text(path, encoding) as text:
        if text.encoding != "utf-8":
            notes.append(f"Read as {text.encoding} text.")
        for block in chain(_blocks(text), [""]):
            try:
                if block:
                    parser.feed(escape_bare_ampersands(block))
                else:  # Until then, newer Pythons hold back the end of what was fed.
                    parser.close()
            except (AssertionError, ValueError) as error:  # How HTMLParser gives up.
                raise parser.broken("this is not HTML") from error
            if len(parser.rawdata) > limits.ROW_CHARACTERS:
                raise parser.broken("a tag never ends")
            yield from parser.records
            parser.records.clear()
    if parser.folders:
        raise parser.broken("it is cut short")
    parser.finish_link()
    yield from parser.records


def _blocks(text: TextIO) -> Iterator[str]:
    """No block ends inside a character reference."""
    while block := text.read(limits.MEGABYTE):
        while _UNFINISHED_REFERENCE.search(block[-41:]) and len(block) < limits.MEGABYTE + 100:
            if not (character := text.read(1)):
                break
            block += character
        yield block


class _BookmarkParser(HTMLParser):
    """A folder is an H3 and then a DL. A link is an A, and a DD after it is its description."""

    def __init__(self) -> None:
        super().__init__()
        self.records: list[LinkRecord] = []
        self.folders: list[str] = []
        self._link: LinkRecord | None = None
        self._open = ""
        self._texts: dict[str, list[str]] = {}

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("a", "h3", "dt", "dl"):
            heading = self._text_of("h3")
            self.finish_link()
            if tag == "dl":
                self._enter(heading)
        if tag == "a":
            attributes = dict(attrs)
            self._link = LinkRecord(
                self.getpos()[0],
                attributes.get("href") or "",
                path=tuple(filter(None, self.folders)),
                is_private=attributes.get("private", "0") not in ("0", "false", "no", ""),
            )
        if tag in ("a", "h3", "dd") and _BROWSERS_OWN.isdisjoint(dict(attrs)):
            self._open = tag
        elif tag in ("br", "p"):
            self.handle_data(" ")

    def handle_endtag(self, tag: str) -> None:
        if tag == "dl":
            self.finish_link()
            del self.folders[-1:]
        elif tag == self._open:
            self._open = ""

    def handle_data(self, data: str) -> None:
        if self._open:
            self._texts.setdefault(self._open, []).append(data)

    def finish_link(self) -> None:
        if self._link:
            title, description = self._text_of("a"), self._text_of("dd")
            self.records.append(self._link._replace(title=title, description=description))
        self._link, self._open, self._texts = None, "", {}

    def broken(self, cause: str) -> TableError:
        return TableError(f"The bookmark file is broken at line {self.getpos()[0]}: {cause}.")

    def _enter(self, folder: str) -> None:
        if len(self.folders) == DEEPEST_FOLDER:
            raise self.broken(f"folders are nested more than {DEEPEST_FOLDER} deep")
        self.folders.append(folder)

    def _text_of(self, tag: str) -> str:
        return "".join(self._texts.get(tag, ())).strip()
