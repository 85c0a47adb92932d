"""Decorators with which an app's `jinja.py` offers functions and filters to every template."""

from collections.abc import Callable
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])

GLOBALS: dict[str, Callable[..., Any]] = {}
FILTERS: dict[str, Callable[..., Any]] = {}
PURE: set[Callable[..., Any]] = set()


def template_global(function: Function) -> Function:
    return _register(GLOBALS, function)


def template_filter(function: Function) -> Function:
    return _register(FILTERS, function)


def pure(function: Function) -> Function:
    """Let cached macros use it: its result depends only on its arguments and the language."""
    PURE.add(function)
    return function


def _register(functions: dict[str, Callable[..., Any]], function: Function) -> Function:
    if functions.setdefault(function.__name__, function) is not function:
        raise ValueError(f"Templates already have a function named {function.__name__}.")
    return function
