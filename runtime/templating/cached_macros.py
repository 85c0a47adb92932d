"""`{% cached macro name(...) %}` renders once per process for each language and set of arguments.

There is no key to forget. A cached macro that could see anything but its arguments does not
compile, and one that is given an object that could change raises TypeError.
"""

from collections.abc import Callable, Iterator
from enum import Enum
from functools import lru_cache
from numbers import Number
from types import NoneType

from django.utils.translation import get_language
from jinja2 import meta, nodes
from jinja2.ext import Extension
from jinja2.filters import FILTERS
from jinja2.parser import Parser

from runtime.templating.registry import PURE

RENDERINGS_PER_MACRO = 2048
PURE_JINJA_GLOBALS = {"_", "gettext", "ngettext", "pgettext", "npgettext", "range", "dict"}
# `map` can apply any filter by its name.
PURE_JINJA_FILTERS = {FILTERS[name] for name in FILTERS.keys() - {"map", "random"}}


class CachedMacros(Extension):
    tags = {"cached"}

    def parse(self, parser: Parser) -> list[nodes.Node]:
        line = next(parser.stream).lineno
        if not parser.stream.current.test("name:macro"):
            parser.fail("Only a macro can be cached.", line)
        macro = parser.parse_macro()
        if outside := ", ".join(sorted(set(self._seen_outside(macro)))):
            parser.fail(f"{macro.name} is cached, so it may not use {outside}.", line)
        cached = self.call_method("_with_cache", [nodes.Name(macro.name, "load")])
        return [macro, nodes.Assign(nodes.Name(macro.name, "store"), cached, lineno=line)]

    def _seen_outside(self, macro: nodes.Macro) -> Iterator[str]:
        """All that it uses, other than its arguments and pure functions."""
        jinja = self.environment
        alone = nodes.Template([macro])
        alone.set_environment(jinja)
        yield from meta.find_undeclared_variables(alone)
        for name in {node.name for node in macro.find_all(nodes.Name)} - PURE_JINJA_GLOBALS:
            if name in jinja.globals and jinja.globals[name] not in PURE:
                yield name
        for node in macro.find_all(nodes.Filter):
            if jinja.filters.get(node.name) not in PURE | PURE_JINJA_FILTERS:
                yield node.name
        if any(macro.find_all((nodes.Include, nodes.Import, nodes.FromImport, nodes.Block))):
            yield "other templates"

    def _with_cache(self, macro: Callable[..., str]) -> Callable[..., str]:
        @lru_cache(maxsize=RENDERINGS_PER_MACRO, typed=True)
        def render(language: str, /, *args: object, **kwargs: object) -> str:
            _require_immutable((*args, *kwargs.values()))
            return macro(*args, **kwargs)

        return lambda *args, **kwargs: render(get_language(), *args, **kwargs)


def _require_immutable(value: object) -> None:
    """A model instance, for one, is hashable but stays equal to itself when its fields change."""
    if isinstance(value, tuple):
        for part in value:
            _require_immutable(part)
    elif not isinstance(value, str | Number | Enum | NoneType):
        kind = type(value).__name__
        raise TypeError(f"A cached macro takes text, numbers and tuples of them, not {kind}.")
