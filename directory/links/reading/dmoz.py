"""DMOZ's content and structure dumps.

They were published with bytes that are not UTF-8, control characters and bare ampersands, which
no XML parser accepts. Those are mended on the way in; broken tags are an error.
"""

import html
import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO
from xml.parsers import expat

from directory.links.reading.records import LinkRecord
from directory.links.text import escape_bare_ampersands
from tablefiles import TableError, limits
from tablefiles.sources import open_bytes

BLOCK = 2**16
DEEPEST_TAG = 20
LONGEST_FIELD = 5000
BROKEN = "\ufffd"

_FIELDS = {"d:Title", "d:Description", "topic"}
_SUB_TOPICS = {"narrow", "narrow1", "narrow2", "letterbar"}
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_ODD_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);)(?:#?\w{1,30};)?")


def read_dmoz(path: Path, encoding: str | None, notes: list[str]) -> Iterator[LinkRecord]:
    dump, broken = _DumpParser(), 0
    try:
        with open_bytes(path) as file:
            for block in _blocks(io.TextIOWrapper(file, encoding or "utf-8-sig", "replace")):
                broken += block.count(BROKEN)
                dump.parser.Parse(_repair(block))
                yield from dump.records
                dump.records.clear()
        dump.parser.Parse("", True)
    except LookupError as error:
        raise TableError(f"'{encoding}' is not the name of an encoding.") from error
    except (expat.ExpatError, TableError, UnicodeError) as error:
        yield from dump.records
        cause = expat.ErrorString(error.code) if isinstance(error, expat.ExpatError) else str(error)
        if cause in ("no element found", "unclosed token"):
            cause = "it is cut short"
        place = f"line {dump.parser.CurrentLineNumber}"
        raise TableError(f"The dump is broken at {place}: {cause.rstrip('.')}.") from error
    if broken:
        notes.append(f"Characters that could not be read, now {BROKEN}: {broken:,}.")


def _blocks(text: TextIO) -> Iterator[str]:
    """Each ends with a tag, so that no entity is cut in two."""
    rest = ""
    while block := text.read(BLOCK):
        whole, bracket, rest = (rest + block).rpartition(">")
        if len(rest) > limits.MEGABYTE:
            raise TableError(f"no tag ends within {limits.MEGABYTE:,} characters")
        yield whole + bracket
    yield rest


def _repair(block: str) -> str:
    """Entities that a file declares for itself become plain text, so none can expand."""

    def spell(found: re.Match[str]) -> str:
        return html.escape(html.unescape(escape_bare_ampersands(found[0]))).replace("\n", " ")

    return _FORBIDDEN.sub(" ", _ODD_AMPERSAND.sub(spell, block))


def _path(topic_id: str) -> tuple[str, ...]:
    names = topic_id.strip().replace("_", " ").split("/")
    return tuple(filter(None, names[1:] if names[0] == "Top" else names))


class _DumpParser:
    def __init__(self) -> None:
        self.records: list[LinkRecord] = []
        self.parser = expat.ParserCreate()
        self.parser.buffer_text = True
        self.parser.StartElementHandler = self._start
        self.parser.EndElementHandler = self._end
        self.parser.CharacterDataHandler = self._text
        self._depth = self._line = 0
        self._url = self._topic = self._field = ""
        self._fields: dict[str, str] = {}

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        if self._depth > DEEPEST_TAG:
            raise TableError(f"tags are nested more than {DEEPEST_TAG} deep")
        if tag in _FIELDS:
            self._field = tag
            self._fields[tag] = ""
        elif tag == "ExternalPage":
            self._line, self._url = self.parser.CurrentLineNumber, attributes.get("about", "")
            # In the early dumps a page names no topic: it follows its own.
            self._fields = {"d:Title": "", "d:Description": "", "topic": self._topic}
        elif tag == "Topic":
            self._topic = attributes.get("r:id", "")
            self._declare(self._topic)
        elif tag in _SUB_TOPICS:
            self._declare(attributes.get("r:resource", ""))

    def _text(self, text: str) -> None:
        if self._field and len(self._fields[self._field]) < LONGEST_FIELD:
            self._fields[self._field] += text

    def _end(self, tag: str) -> None:
        self._depth -= 1
        if tag == self._field:
            self._field = ""
        elif tag == "ExternalPage":
            title, description, topic = self._fields.values()
            self.records.append(LinkRecord(self._line, self._url, title, description, _path(topic)))

    def _declare(self, topic_id: str) -> None:
        if path := _path(topic_id):
            self.records.append(LinkRecord(self.parser.CurrentLineNumber, None, path=path))
