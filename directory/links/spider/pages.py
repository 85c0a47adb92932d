"""What a fetched page says, and where it leads."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from html.parser import HTMLParser
from urllib.parse import urldefrag, urljoin

from charset_normalizer.utils import any_specified_encoding, iana_name

from directory.addresses import clean_address
from directory.links.spider.fetching import AGENT, HTML, Reply
from directory.links.wording import one_line
from tablefiles import TableError
from tablefiles.sources import choose_encoding

LONGEST_TEXT = 5000
MOST_LINKS = 100

_NOT_CONTENT = {
    "aside",
    "footer",
    "nav",
    "noscript",
    "script",
    "select",
    "style",
    "svg",
    "template",
}
_WITHIN_WORDS = {"b", "em", "font", "i", "span", "strong", "sub", "sup", "u"}


@dataclass(frozen=True)
class Page:
    address: str  # After redirects.
    title: str = ""
    description: str = ""
    text: str = ""
    links: tuple[str, ...] = ()


def read_page(address: str, reply: Reply) -> Page:
    """A picture or a PDF is a page without text, and so is one that asks not to be indexed."""
    scanner, source = _Scanner(address), _decode(reply)
    if reply.headers.get_content_type() in HTML:
        with suppress(AssertionError, ValueError):  # How HTMLParser gives up; keep what it read.
            scanner.feed(f"{source}<p>")  # The tag flushes the last words.
    else:
        scanner.text.append(source)
    wishes = [*scanner.wishes, *reply.headers.get_all("X-Robots-Tag", [])]
    asked = set(re.findall(r"\w+", " ".join(wishes).lower()))
    links = () if asked & {"nofollow", "none"} else tuple(scanner.links)
    if asked & {"noindex", "none"}:
        return Page(address, links=links)
    return Page(
        address,
        one_line("".join(scanner.title), 200),
        one_line(scanner.description, 500),
        one_line("".join(scanner.text), LONGEST_TEXT),
        links,
    )


def _decode(reply: Reply) -> str:
    with suppress(LookupError, ValueError):
        if declared := reply.headers.get_content_charset() or any_specified_encoding(reply.body):
            name = iana_name(declared)
            # Like browsers, since pages that say Latin-1 have Windows' quotation marks.
            return reply.body.decode("cp1252" if name == "latin_1" else name, "replace")
    text = reply.body.decode("utf-8", "replace")
    beyond_ascii = len(text) - len(text.encode("ascii", "ignore"))
    if text.count("\ufffd") > beyond_ascii / 2:  # A stray byte leaves it UTF-8.
        with suppress(TableError):
            return reply.body.decode(choose_encoding(reply.body), "replace")
    return text


class _Scanner(HTMLParser):
    """It builds no tree: on hostile nesting, a tree costs the square of the page's size."""

    def __init__(self, address: str) -> None:
        super().__init__()
        self.title: list[str] = []
        self.text: list[str] = []
        self.wishes: list[str] = []
        self.links: dict[str, None] = {}
        self.description = ""
        self._base = address
        self._in_title = False
        self._clutter: Counter[str] = Counter()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        self._in_title = tag == "title" and not self.title and not self._clutter["svg"]
        if tag in _NOT_CONTENT:
            self._clutter[tag] += 1
        elif tag == "meta":
            self._note(attributes.get("name", "").lower(), attributes.get("content", ""))
        elif tag == "base":
            self._base = self._resolve(attributes.get("href", "")) or self._base
        elif tag == "a" and len(self.links) < MOST_LINKS:
            is_endorsed = "nofollow" not in attributes.get("rel", "").lower()
            if is_endorsed and (address := self._resolve(attributes.get("href", ""))):
                self.links[address] = None
        self._part_words(tag)

    def handle_endtag(self, tag: str) -> None:
        self._in_title = False
        if self._clutter[tag]:
            self._clutter[tag] -= 1
        self._part_words(tag)

    def handle_data(self, data: str) -> None:
        if self._in_title:
            self.title.append(data)
        elif not self._clutter.total():
            self.text.append(data)

    def _part_words(self, tag: str) -> None:
        if tag not in _WITHIN_WORDS:
            self.text.append(" ")

    def _note(self, name: str, content: str) -> None:
        if name == "description":
            self.description = content
        elif name in ("robots", AGENT.lower()):
            self.wishes.append(content)

    def _resolve(self, reference: str) -> str:
        try:
            address = urldefrag(urljoin(self._base, reference.strip())).url
            return clean_address(address) if reference else ""
        except ValueError:
            return ""
