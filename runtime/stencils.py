"""Rendering a busy page once per shape, and after that only the parts that differ.

The template is first rendered with nothing but its `shape` in the context, so the result cannot
hold anyone's data. That leaves plain text with the `{% live %}...{% endlive %}` blocks in between:
a much smaller template, which each request renders with its full context.
"""

import re
import secrets
from collections.abc import Hashable, Mapping
from copy import copy
from functools import lru_cache
from typing import Any, cast

from django import template
from django.http import HttpRequest, HttpResponse
from django.template.base import NodeList, Parser, Token
from django.utils.translation import get_language

from runtime.local_caches import process_cache

MOST_STENCILS = 512
HOLE = secrets.token_hex(16)

register = template.Library()


def render_by_stencil(
    request: HttpRequest, name: str, shape: Mapping[str, Hashable], context: dict[str, Any]
) -> HttpResponse:
    stencil = _cut(name, get_language(), tuple(shape.items()))
    return HttpResponse(stencil.render(template.context.make_context(context, request)))


class LiveNode(template.Node):
    """On a page that is rendered the ordinary way, it is simply its content."""

    def __init__(self, nodelist: NodeList, source: Hashable) -> None:
        self.nodelist = nodelist
        self.source = source

    def render(self, context: template.Context) -> str:
        holes = context.get(HOLE)
        if holes is None:
            return self.nodelist.render(context)
        holes.setdefault(self.source, self.nodelist)
        return f"{HOLE}{list(holes).index(self.source)}."


class StencilNode(template.Node):
    """Blocks with the same source are one hole, which is filled once however often it appears."""

    def __init__(self, text: str, holes: list[NodeList]) -> None:
        self.parts = re.split(rf"{HOLE}(\d+)\.", text)
        self.numbers = [int(number) for number in self.parts[1::2]]
        self.holes = holes

    def render(self, context: template.Context) -> str:
        fillings = [hole.render(context) for hole in self.holes]
        parts = self.parts.copy()
        parts[1::2] = [fillings[number] for number in self.numbers]
        return "".join(parts)


@register.tag
def live(parser: Parser, token: Token) -> LiveNode:
    unread = cast(list[Token], parser.tokens).copy()
    nodelist = parser.parse(("endlive",))
    source = tuple((part.token_type, part.contents) for part in unread[len(parser.tokens) :])
    parser.delete_first_token()
    return LiveNode(nodelist, source)


@lru_cache(maxsize=MOST_STENCILS)
def _cut(name: str, language: str, shape: tuple[tuple[str, Hashable], ...]) -> template.Template:
    whole = template.Engine.get_default().get_template(name)
    holes: dict[Hashable, NodeList] = {}
    text = whole.render(template.Context({**dict(shape), HOLE: holes}))
    stencil = copy(whole)
    stencil.nodelist = NodeList([StencilNode(text, list(holes.values()))])
    return stencil


process_cache(_cut.cache_clear)
