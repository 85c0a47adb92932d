from collections.abc import Callable
from typing import Any, TypeVar

View = TypeVar("View", bound=Callable[..., Any])


def safe_to_repeat(view: View) -> View:
    """Marks a view that copes with a double click itself, which spares it two cache writes."""
    view.safe_to_repeat = True  # type: ignore[attr-defined]
    return view
