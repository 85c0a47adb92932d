"""Runs a model: a text's vector is the mean of its tokens' vectors."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray


def embed(path: Path, texts: Sequence[list[list[int]]]) -> NDArray[np.float32]:
    """Each text comes as pieces of tokens."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
    wanted = [each.name for each in session.get_inputs()]

    def run(piece: list[int]) -> NDArray[np.float32]:
        ids = np.array([piece], np.int64)
        inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        return np.atleast_2d(session.run(None, {name: inputs[name] for name in wanted})[0][0])

    return np.array([np.vstack([*map(run, pieces)]).mean(axis=0) for pieces in texts])
