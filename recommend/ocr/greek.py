"""The recogniser of Greek lines. `python -m training.greek_ocr` makes its model."""

from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from PIL import Image

from recommend.ocr.alphabet import CLASSES

MODEL = Path(__file__).with_name("greek.onnx")
HEIGHT = 32
# The network gives one character for every four columns, too few for narrow fonts unstretched.
STRETCH = 1.2
WIDEST = 2400


def scaled(line: Image.Image) -> NDArray[np.uint8]:
    """A line of text in grey, at the height that the network takes."""
    width = min(max(round(line.width / line.height * HEIGHT * STRETCH), 8), WIDEST)
    return np.asarray(line.convert("L").resize((width, HEIGHT), Image.Resampling.BILINEAR))


def standardised(grey: NDArray[np.uint8], width: int) -> NDArray[np.float32]:
    """With a mean of 0 and a spread of about 1, padded on the right to this width."""
    pixels = np.zeros((1, HEIGHT, width), np.float32)
    pixels[0, :, : grey.shape[1]] = (grey - grey.mean()) / (grey.std() + 4)
    return pixels


class GreekRecogniser:
    def __init__(self) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_cpu_mem_arena = False
        self._session = onnxruntime.InferenceSession(MODEL, options)

    def __call__(self, line: Image.Image) -> tuple[str, float]:
        """Return the line's text, before `alphabet.spell`, and a confidence from 0 to 1."""
        grey = scaled(line)
        pixels = standardised(grey, grey.shape[1] + 12)
        [[chances]] = self._session.run(None, {"lines": pixels[None]})
        best = chances.argmax(axis=0)
        starts = np.flatnonzero(np.diff(best, prepend=-1))
        peaks = np.maximum.reduceat(chances.max(axis=0), starts)
        is_character = best[starts] != 0
        text = "".join(CLASSES[number] for number in best[starts][is_character])
        return " ".join(text.split()), float(peaks[is_character].mean()) if text else 0.0
