"""The text filter of the naive Bayes variants."""

import re
from dataclasses import dataclass

from selectolax.lexbor import LexborHTMLParser

from recommend.classify.bags import LONGEST_TEXT, Reader
from recommend.text import words

_MARKUP = re.compile(r"</(?:a|b|body|div|h\d|html|li|p|title)>|<(?:br|hr|li|p)\s*/?>", re.I)
_BLOCKS = (
    "address, article, aside, blockquote, br, dd, div, dt, footer, h1, h2, h3, h4, h5, h6, header, "
    "hr, li, nav, option, p, pre, section, td, th, title"
)
_PHRASE_END = re.compile(r"[.,;:!?|()·]")


def page_phrases(html: str) -> list[str]:
    """The phrases of 3 to 20 words: shorter ones are menus, and longer ones lists of keywords.

    >>> page_phrases("<li>Home</li><p>Cats sleep <b>all</b> day. Really.</p>")
    ['Cats sleep all day']
    """
    page = LexborHTMLParser(html)
    page.strip_tags(["script", "style", "template"])
    for block in page.css(_BLOCKS):
        block.insert_before(".")
        block.insert_after(".")
    phrases = (phrase.split() for phrase in _PHRASE_END.split(page.text() or ""))
    return [" ".join(phrase) for phrase in phrases if 3 <= len(phrase) <= 20]


@dataclass(frozen=True)
class PhraseReader(Reader):
    """Counts the words of 3 to 20 characters; on a web page, only those inside its phrases."""

    lead: float = 0.0
    paired: int = 0

    def _spell(self, text: str) -> bytes:
        text = text[:LONGEST_TEXT]
        if _MARKUP.search(text):
            text = " ".join(page_phrases(text))
        return " ".join(word for word in words(text) if 3 <= len(word) <= 20).encode()
