"""Detects pages that answer 200 but are gone: "not found" notices and front-page redirects."""

import re
from math import sqrt
from urllib.parse import urlsplit

from directory.links.spider.pages import Page
from directory.links.spider.politeness import host_name
from recommend.text import words

LEAST_SIMILARITY = 0.25
FEWEST_WORDS = 3
# A longer text that holds such a phrase is more likely about it.
LONGEST_NOTICE = 600

_NOTICE = re.compile(
    r"\b(?:(?:page|file|404) not found|error 404|404 error"
    r"|page (?:\w+ ){0,5}(?:not be found|cannot be found|not found|not exist|no longer exists)"
    r"|domain (?:\w+ ){0,4}(?:for sale|is parked|has expired)|buy this domain"
    r"|σελιδα (?:\w+ ){0,3}δεν? (?:βρεθηκε|υπαρχει))\b"
)
_FRONT_PAGE = re.compile(r"/*(?:(?:index|default|home|main)(?:\.\w+)?/?)?", re.IGNORECASE)


def has_changed_greatly(old_text: str, new_text: str) -> bool:
    """By the cosine of their sets of words, |A ∩ B| / √(|A| |B|). Short words are everywhere."""
    old, new = ({word for word in words(text) if len(word) > 3} for text in (old_text, new_text))
    if len(old) < FEWEST_WORDS:
        return False
    return not new or len(old & new) / sqrt(len(old) * len(new)) < LEAST_SIMILARITY


def is_not_found_page(page: Page) -> bool:
    notice = f"{page.title} {page.text}" if len(page.text) <= LONGEST_NOTICE else page.title
    return bool(_NOTICE.search(" ".join(words(notice))))


def fell_back_to_front_page(url: str, page: Page) -> bool:
    """Many sites redirect a missing page to their front page."""
    is_same_site = host_name(url) == host_name(page.url)
    return is_same_site and _is_front_page(page.url) and not _is_front_page(url)


def _is_front_page(url: str) -> bool:
    parts = urlsplit(url)
    return bool(_FRONT_PAGE.fullmatch(parts.path)) and not parts.query
