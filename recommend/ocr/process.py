"""Runs the reader in a process of its own, so that all of its memory is freed when it ends.

A picture goes in as a line with its size and then its pixels. A line of JSON comes back.
"""

import json
import sys
from contextlib import suppress
from importlib.util import find_spec
from typing import Self

from PIL import Image

from recommend.children import start_child, yield_to_visitors
from recommend.ocr.layout import Box, Line, Paragraph


class ReaderStoppedError(Exception):
    """The process has ended. Its own error, if it had one, is in the log."""


def is_installed() -> bool:
    """ONNX Runtime comes late to each new version of Python."""
    return bool(find_spec("onnxruntime") and find_spec("rapidocr"))


class ReaderProcess:
    def __enter__(self) -> Self:
        self._process = start_child(__name__)
        try:
            self.read(Image.new("RGB", (32, 32)))  # A broken install is no picture's fault.
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *exception: object) -> None:
        self._process.kill()
        with suppress(BrokenPipeError):
            self._process.__exit__(None, None, None)
        self._process.wait()

    def read(self, picture: Image.Image) -> list[Paragraph]:
        """As `Reader.read`."""
        requests, answers = self._process.stdin, self._process.stdout
        assert requests is not None
        assert answers is not None
        with suppress(BrokenPipeError):
            requests.write(b"%d %d\n" % picture.size)
            requests.write(picture.tobytes())
            requests.flush()
        if not (answer := answers.readline()):
            raise ReaderStoppedError(f"The reader stopped with code {self._process.wait()}.")
        return [[Line(text, Box(*box)) for text, box in lines] for lines in json.loads(answer)]


def _serve() -> None:
    yield_to_visitors()
    from recommend.ocr.reader import Reader

    reader, requests = Reader(), sys.stdin.buffer
    while header := requests.readline():
        width, height = map(int, header.split())
        picture = Image.frombytes("RGB", (width, height), requests.read(3 * width * height))
        print(json.dumps(reader.read(picture)), flush=True)


if __name__ == "__main__":
    with suppress(BrokenPipeError):
        _serve()
