"""Read parts of a JSON export of any size, holding little of it in memory."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import ijson

from chatfiles.messages import storable
from tablefiles import TableError, limits
from tablefiles.sources import open_text

BLOCK_CHARACTERS = 64 * 1024
# Telegram Desktop writes a control character as \x1B, which is not JSON.
HEX_ESCAPE = re.compile(r"\\(?:\\|x([0-9A-Fa-f]{2}))")


def values_at(path: Path, prefix: str, encoding: str | None) -> Iterator[Any]:
    """`prefix` is in ijson's notation: "messages.item" is each value in the list "messages"."""
    found = ijson.sendable_list()
    parser = ijson.items_coro(found, prefix, use_float=True)
    waiting = 0
    with open_text(path, encoding) as text:
        try:
            while block := text.read(BLOCK_CHARACTERS):
                block += text.readline(BLOCK_CHARACTERS)  # So that no escape is cut in two.
                parser.send(_as_json(block).encode())
                waiting = 0 if found else waiting + len(block)
                if waiting > limits.ROW_CHARACTERS:
                    raise TableError(
                        f"{path.name} has a value of over {limits.ROW_CHARACTERS:,} characters."
                    )
                yield from found
                found.clear()
            parser.close()
        except ijson.JSONError as error:
            cause = str(error).partition("\n")[0].rstrip(".")
            raise TableError(
                f"{path.name} is damaged or cut short ({cause}). Export the chat again."
            ) from error
    yield from found


def text_at(path: Path, prefix: str, encoding: str | None) -> str:
    """Of a value near the start, or "" if there is none."""
    found = ijson.sendable_list()
    with open_text(path, encoding) as text, suppress(ijson.JSONError):
        opening = _as_json(text.read(BLOCK_CHARACTERS))
        parser = ijson.items_coro(found, prefix)
        parser.send(opening.encode())
        parser.close()
    return storable(str(found[0] or "")) if found else ""


@contextmanager
def reading_message(path: Path, number: int) -> Iterator[None]:
    """Turns a message of an unexpected shape into an error that says which one it is."""
    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError, OSError) as error:
        cause = f"it has no {error}" if isinstance(error, KeyError) else str(error)[:100]
        raise TableError(f"Message {number:,} of {path.name} cannot be read: {cause}.") from error


def _as_json(block: str) -> str:
    if "\\x" not in block:
        return block
    return HEX_ESCAPE.sub(lambda escape: f"\\u00{escape[1]}" if escape[1] else escape[0], block)
