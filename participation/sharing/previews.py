"""What a shared link shows before it is opened: enough to tempt, and never the punchline."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from content.display import title_for
from content.models import Item
from content.visibility import is_veiled
from members.preferences import DEFAULTS
from recommend.text import words
from runtime.reversing import url


@dataclass(frozen=True)
class Preview:
    title: str
    description: str
    picture_path: str


def preview_of(item: Item) -> Preview:
    """The same for everyone, since it is the recipient who sees it."""
    return Preview(
        title_for(item, DEFAULTS) if is_veiled(item, DEFAULTS) else _teaser(item),
        _("How funny is it, from 1 to 10? Have a look and tell Freddy."),
        url("sharing:card", item.pk),
    )


def _teaser(item: Item) -> str:
    """The title, cut short if it tells the joke to its end, as a one-liner's may."""
    if len(item.body) > 2 * len(item.title):
        return item.title
    title, body = words(item.title), words(item.body)
    if not body or title[-len(body) :] != body:
        return item.title
    return " ".join(item.title.split()[: max(1, len(body) // 2)]) + "…"
