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
from typing import Any

from django import template
from django.http import HttpRequest, HttpResponse
from django.template.base import NodeList, Parser, TextNode, Token
from django.utils.translation import get_language

from runtime.mirrors import process_cache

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

    def __init__(self, nodelist: NodeList) -> None:
        self.nodelist = nodelist

    def render(self, context: template.Context) -> str:
        holes = context.get(HOLE)
        if holes is None:
            return self.nodelist.render(context)
        holes.append(self.nodelist)
        return f"{HOLE}{len(holes) - 1}."


@register.tag
def live(parser: Parser, token: Token) -> LiveNode:
    nodelist = parser.parse(("endlive",))
    parser.delete_first_token()
    return LiveNode(nodelist)


@lru_cache(maxsize=MOST_STENCILS)
def _cut(name: str, language: str, shape: tuple[tuple[str, Hashable], ...]) -> template.Template:
    whole = template.Engine.get_default().get_template(name)
    holes: list[NodeList] = []
    text = whole.render(template.Context({**dict(shape), HOLE: holes}))
    stencil = copy(whole)
    stencil.nodelist = NodeList()
    for position, part in enumerate(re.split(rf"{HOLE}(\d+)\.", text)):
        stencil.nodelist += holes[int(part)] if position % 2 else [TextNode(part)]
    return stencil


process_cache(_cut.cache_clear)
