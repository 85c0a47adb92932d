"""Compiles a training loop with Numba, which only large trainings import."""

from collections.abc import Callable
from typing import TypeVar, cast

import numba

Loop = TypeVar("Loop", bound=Callable[..., None])


def compiled(function: Loop) -> Loop:
    try:
        loop = numba.njit(function, fastmath=True, nogil=True, cache=True)
    except RuntimeError:  # No folder can be written, so each process compiles it anew.
        loop = numba.njit(function, fastmath=True, nogil=True)
    return cast(Loop, loop)
