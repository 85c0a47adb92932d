"""Every predictor and strategy by name: the built-in ones, and those in MYFREDDY_PLUGINS."""

from functools import cache
from inspect import isabstract

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.utils.module_loading import import_string

from recommend.taste import PREDICTORS, STRATEGIES, ItemAverage, Predictor, Strategy


def predictors() -> dict[str, type[Predictor]]:
    kinds = _with_plugins(tuple(settings.PLUGINS))
    return {name: kind for name, kind in kinds.items() if issubclass(kind, Predictor)}


def strategies() -> dict[str, type[Strategy]]:
    kinds = _with_plugins(tuple(settings.PLUGINS))
    return {name: kind for name, kind in kinds.items() if issubclass(kind, Strategy)}


def predictor_choices() -> list[tuple[str, str]]:
    return [(name, name) for name in predictors()]


def collection_choices() -> list[tuple[str, str]]:
    return [(name, name) for name in predictors() if name != ItemAverage.name]


def strategy_choices() -> list[tuple[str, str]]:
    return [(name, name) for name in strategies()]


@cache
def _with_plugins(paths: tuple[str, ...]) -> dict[str, type[Predictor] | type[Strategy]]:
    kinds: dict[str, type[Predictor] | type[Strategy]] = {}
    for kind in (*PREDICTORS, *STRATEGIES, *map(_import, paths)):
        if kinds.setdefault(kind.name, kind) is not kind:
            raise ImproperlyConfigured(f"MYFREDDY_PLUGINS: the name {kind.name!r} is taken.")
    return kinds


def _import(path: str) -> type[Predictor] | type[Strategy]:
    try:
        kind = import_string(path)
    except ImportError as error:
        raise ImproperlyConfigured(f"MYFREDDY_PLUGINS: cannot import {path}: {error}") from error
    if not isinstance(kind, type) or not issubclass(kind, (Predictor, Strategy)):
        problem = "is not a subclass of recommend.taste.Predictor or Strategy"
    elif isabstract(kind):
        problem = f"lacks {' and '.join(sorted(kind.__abstractmethods__))}"
    elif not 0 < len(getattr(kind, "name", "")) <= 50:
        problem = "needs a `name` of up to 50 characters"
    else:
        return kind
    raise ImproperlyConfigured(f"MYFREDDY_PLUGINS: {path} {problem}.")
