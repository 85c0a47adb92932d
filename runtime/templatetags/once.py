"""`{% once key... %}...{% endonce %}` renders its content once per process, language and key.

The content must depend on nothing but the keys: never put a CSRF token or a name in it.
"""

from django import template
from django.template.base import FilterExpression, NodeList, Parser, Token
from django.utils.translation import get_language

from runtime.local_caches import process_cache

MOST_FRAGMENTS = 4096

register = template.Library()
_fragments: dict[tuple[object, ...], str] = {}
process_cache(_fragments.clear)


class OnceNode(template.Node):
    def __init__(self, nodelist: NodeList, keys: list[FilterExpression]) -> None:
        self.nodelist = nodelist
        self.keys = keys

    def render(self, context: template.Context) -> str:
        key = (self, get_language(), *[part.resolve(context) for part in self.keys])
        fragment = _fragments.get(key)
        if fragment is None:
            if len(_fragments) >= MOST_FRAGMENTS:
                _fragments.clear()
            fragment = _fragments[key] = self.nodelist.render(context)
        return fragment


@register.tag
def once(parser: Parser, token: Token) -> OnceNode:
    keys = [parser.compile_filter(key) for key in token.split_contents()[1:]]
    nodelist = parser.parse(("endonce",))
    parser.delete_first_token()
    return OnceNode(nodelist, keys)
