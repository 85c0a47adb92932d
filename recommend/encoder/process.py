"""Runs the encoder in child processes, so that all of its memory is freed when they end.

A multilingual tokenizer takes as much memory as its network, so they run one after the other.
"""

import json
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from subprocess import TimeoutExpired
from typing import Any, NamedTuple

import numpy as np

from recommend.children import start_child, yield_to_visitors
from recommend.encoder.files import find_model
from recommend.matching.meanings import Vectors, quantize

# For a download and a batch of texts.
TIME_LIMIT_SECONDS = 1800


class EncoderError(Exception):
    """Its message tells an admin why the model cannot be used."""


class Encoded(NamedTuple):
    checksum: str  # Of the model.
    vectors: Vectors


def encode(model: str, texts: Sequence[str], downloads: Path) -> Encoded:
    """`model` is a folder's full path, or a name on the hub. That is kept in `downloads`."""
    if not find_spec("onnxruntime"):
        raise EncoderError("ONNX Runtime is not installed. It comes late to each new Python.")
    # One text at least, so that a broken model always shows.
    checksum, network, tokens = _ask("tokenize", model, [*texts, ""], str(downloads))
    return Encoded(checksum, np.array(_ask("embed", network, tokens), np.int8)[:-1])


def _ask(step: str, *arguments: object) -> Any:
    with start_child(__name__) as child:
        try:
            output, _ = child.communicate(
                json.dumps([step, *arguments]).encode(), TIME_LIMIT_SECONDS
            )
        except TimeoutExpired:
            raise EncoderError("The download or the encoding took too long.") from None
        finally:
            child.kill()
    if child.returncode:
        raise EncoderError(f"The encoder stopped with code {child.returncode}. Is memory short?")
    answer = json.loads(output.splitlines()[-1])
    if "problem" in answer:
        raise EncoderError(answer["problem"])
    return answer["result"]


def _tokenize(model: str, texts: list[str], downloads: str) -> object:
    from recommend.encoder.tokens import tokenize

    files = find_model(model, Path(downloads))
    return files.checksum(), str(files.network), tokenize(files.tokenizer, texts)


def _embed(network: str, tokens: list[list[list[int]]]) -> object:
    from recommend.encoder.network import embed

    return quantize(embed(Path(network), tokens)).tolist()


def _answer(step: str, *arguments: Any) -> dict[str, object]:
    try:
        return {"result": _tokenize(*arguments) if step == "tokenize" else _embed(*arguments)}
    except FileNotFoundError as error:
        return {"problem": str(error)}
    except Exception as error:  # The hub, the tokenizer and the runtime each have their own.
        return {"problem": f"The model could not be loaded. {type(error).__name__}: {error}"}


if __name__ == "__main__":
    yield_to_visitors()
    os.environ.update(HF_HUB_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_PROGRESS_BARS="1")
    with suppress(BrokenPipeError):  # The worker has been stopped meanwhile.
        print(json.dumps(_answer(*json.load(sys.stdin))), flush=True)
