"""Extracts the title, description, text and links of a fetched page."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from html.parser import HTMLParser
from urllib.parse import urldefrag, urljoin

from charset_normalizer.utils import any_specified_encoding, iana_name

from directory.link_urls import clean_url
from directory.links.spider.fetching import AGENT, HTML, Response
from directory.links.text import escape_bare_ampersands, one_line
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
_VALUED_DIRECTIVE = re.compile(
    r"\b(?:max-[a-z-]{1,20}\s*:\s*[\w-]*|unavailable_after\s*:[^a-z]*)|\d:"
)
_WITHIN_WORDS = {"b", "em", "font", "i", "span", "strong", "sub", "sup", "u"}


@dataclass(frozen=True)
class Page:
    url: str  # After redirects.
    title: str = ""
    description: str = ""
    text: str = ""
    links: tuple[str, ...] = ()


def read_page(url: str, response: Response) -> Page:
    """A picture or a PDF is a page without text, and so is one that asks not to be indexed."""
    parser, source = _PageParser(url), _decode(response)
    if response.headers.get_content_type() in HTML:
        with suppress(AssertionError, ValueError):  # How HTMLParser gives up; keep what it read.
            parser.feed(f"{escape_bare_ampersands(source)}<p>")  # The tag flushes the last words.
    else:
        parser.text.append(source)
    directives = [*parser.directives, *response.headers.get_all("X-Robots-Tag", [])]
    asked = {name for value in directives for name in _robots_directives(value)}
    links = () if asked & {"nofollow", "none"} else tuple(parser.links)
    if asked & {"noindex", "none"}:
        return Page(url, links=links)
    return Page(
        url,
        one_line("".join(parser.title), 200),
        one_line(parser.description, 500),
        one_line("".join(parser.text), LONGEST_TEXT),
        links,
    )


def _robots_directives(value: str) -> Iterator[str]:
    """Those without a value that apply to this spider. `name:` begins one spider's own."""
    applies = True
    for name, colon in re.findall(r"([\w-]+)\s*(:?)", _VALUED_DIRECTIVE.sub("", value.lower())):
        if colon:
            applies = name in ("robots", AGENT.lower())
        elif applies:
            yield name


def _decode(response: Response) -> str:
    with suppress(LookupError, ValueError):
        if declared := response.headers.get_content_charset() or any_specified_encoding(
            response.body
        ):
            name = iana_name(declared)
            # Like browsers, since pages that say Latin-1 have Windows' quotation marks.
            return response.body.decode("cp1252" if name == "latin_1" else name, "replace")
    text = response.body.decode("utf-8", "replace")
    beyond_ascii = len(text) - len(text.encode("ascii", "ignore"))
    if text.count("\ufffd") > beyond_ascii / 2:  # A stray byte leaves it UTF-8.
        with suppress(TableError):
            return response.body.decode(choose_encoding(response.body), "replace")
    return text


class _PageParser(HTMLParser):
    """It builds no tree: on hostile nesting, a tree costs the square of the page's size."""

    def __init__(self, url: str) -> None:
        super().__init__()
        self.title: list[str] = []
        self.text: list[str] = []
        self.directives: list[str] = []
        self.links: dict[str, None] = {}
        self.description = ""
        self._base = url
        self._in_title = False
        self._skipped_tags: Counter[str] = Counter()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        self._in_title = tag == "title" and not self.title and not self._skipped_tags["svg"]
        if tag in _NOT_CONTENT:
            self._skipped_tags[tag] += 1
        elif tag == "meta":
            self._read_meta(attributes.get("name", "").lower(), attributes.get("content", ""))
        elif tag == "base":
            self._base = self._resolve(attributes.get("href", "")) or self._base
        elif tag == "a" and len(self.links) < MOST_LINKS:
            is_endorsed = "nofollow" not in attributes.get("rel", "").lower()
            if is_endorsed and (url := self._resolve(attributes.get("href", ""))):
                self.links[url] = None
        self._separate_words(tag)

    def handle_endtag(self, tag: str) -> None:
        self._in_title = False
        if self._skipped_tags[tag]:
            self._skipped_tags[tag] -= 1
        self._separate_words(tag)

    def handle_data(self, data: str) -> None:
        if self._in_title:
            self.title.append(data)
        elif not self._skipped_tags.total():
            self.text.append(data)

    def _separate_words(self, tag: str) -> None:
        if tag not in _WITHIN_WORDS:
            self.text.append(" ")

    def _read_meta(self, name: str, content: str) -> None:
        if name == "description":
            self.description = content
        elif name in ("robots", AGENT.lower()):
            self.directives.append(content)

    def _resolve(self, reference: str) -> str:
        try:
            url = urldefrag(urljoin(self._base, reference.strip())).url
            return clean_url(url) if reference else ""
        except ValueError:
            return ""
