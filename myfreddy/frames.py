"""Room on CPython's frame stack for calls that nest deeply.

The stack grows in blocks of 16 KB, each mapped when a call needs it and unmapped when that call
returns. A loop that runs at a block's edge so pays two system calls and a page fault for every
call in it. The admin's nested templates put their widgets there: a third of a form's time.
"""

from collections.abc import Callable
from typing import TypeVar

# A frame of 64 KB gets a block of twice that, and the rest holds some 500 ordinary frames.
SLOTS = 8192

T = TypeVar("T")


def with_room(call: Callable[[], T]) -> T:
    return call()


with_room.__code__ = with_room.__code__.replace(co_stacksize=SLOTS)
