"""Finding the members that a comment names with @, and linking to them."""

import re
from collections.abc import Iterable, Iterator, Mapping

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from members.models import Member
from members.names import LONGEST_NAME, name_key
from runtime.reversing import url

MOST_MENTIONS = 10
# Not inside an email or a URL. The range admits accents that were typed as separate marks.
MENTION = re.compile(r"(?<![\w@/])@(\w[\w.\u0300-\u036f-]*)")
PUNCTUATION = "._-"

ByKey = Mapping[str, Member]


def members_named_in(texts: Iterable[str]) -> ByKey:
    """Everyone whom these texts may mean, in at most one query."""
    keys = {key for text in texts for match in _matches(text) for _, key in _readings(match[1])}
    members = Member.objects.filter(name_key__in=keys, is_active=True).only("username", "name_key")
    return {member.name_key: member for member in members}


def mentioned_ids(text: str) -> list[int]:
    return list(dict.fromkeys(who.pk for *_, who in _mentions(text, members_named_in([text]))))


def with_mentions_linked(text: str, members: ByKey) -> SafeString:
    parts, position = [], 0
    for start, end, member in _mentions(text, members):
        profile = url("posting:profile", member.username)
        link = format_html('<a href="{}">{}</a>', profile, text[start:end])
        parts += [escape(text[position:start]), link]
        position = end
    return mark_safe("".join([*parts, escape(text[position:])]))


def _matches(text: str) -> list[re.Match[str]]:
    plausible = (match for match in MENTION.finditer(text) if len(match[1]) <= 2 * LONGEST_NAME)
    return list(plausible)[:MOST_MENTIONS]


def _mentions(text: str, members: ByKey) -> Iterator[tuple[int, int, Member]]:
    for match in _matches(text):
        for name, key in _readings(match[1]):
            if key in members:
                yield match.start(), match.start(1) + len(name), members[key]
                break


def _readings(typed: str) -> Iterator[tuple[str, str]]:
    """The part that may be a name and its key, likeliest first.

    A full stop may end the sentence. Greek calls Νίκος «Νίκο», and Αλέξανδρος «Αλέξανδρε».
    """
    name = typed.rstrip(PUNCTUATION)
    for length in range(min(len(typed), len(name) + 1), len(name) - 1, -1):
        yield typed[:length], name_key(typed[:length])
    if re.search(r"[Ά-ώ]", name):
        yield name, name_key(f"{name}ς")
        if name[-1] in "εέΕΈ":
            yield name, name_key(f"{name[:-1]}ος")
