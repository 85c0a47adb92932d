"""The Jinja2 environment of the site's pages and mail."""

from typing import Any

from django.utils import translation
from django.utils.module_loading import autodiscover_modules
from jinja2 import Environment, StrictUndefined, select_autoescape

from runtime.templating.cached_macros import CachedMacros
from runtime.templating.registry import FILTERS, GLOBALS


def environment(**options: Any) -> Environment:
    options |= {
        "autoescape": select_autoescape(disabled_extensions=("md", "txt"), default=True),
        "undefined": StrictUndefined,
        "keep_trailing_newline": True,
        "extensions": ["jinja2.ext.i18n", CachedMacros],
    }
    jinja = Environment(**options)
    jinja.install_gettext_translations(translation, newstyle=True)  # type: ignore[attr-defined]
    autodiscover_modules("jinja")
    jinja.globals.update(GLOBALS)
    jinja.filters.update(FILTERS)
    return jinja
