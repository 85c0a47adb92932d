"""The Jinja2 environment of the site's pages and mail."""

from collections.abc import MutableMapping
from typing import Any

from django.utils import translation
from django.utils.module_loading import autodiscover_modules
from jinja2 import Environment, StrictUndefined, select_autoescape

from runtime.templating.cached_macros import CachedMacros
from runtime.templating.registry import FILTERS, GLOBALS


class FlatEnvironment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> dict[str, Any]:
        """A dict in place of Jinja's ChainMap, which every import and include would walk."""
        return {**self.globals, **(d or {})}


def environment(**options: Any) -> Environment:
    options |= {
        "autoescape": select_autoescape(disabled_extensions=("md", "txt"), default=True),
        "undefined": StrictUndefined,
        "keep_trailing_newline": True,
        "extensions": ["jinja2.ext.i18n", CachedMacros],
    }
    jinja = FlatEnvironment(**options)
    jinja.install_gettext_translations(translation, newstyle=True)  # type: ignore[attr-defined]
    jinja.globals["_"] = jinja.globals["gettext"]  # Jinja's own alias looks it up on each call.
    autodiscover_modules("jinja")
    jinja.globals.update(GLOBALS)
    jinja.filters.update(FILTERS)
    return jinja
