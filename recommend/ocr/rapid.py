"""RapidOCR's two networks: one finds the lines of a picture, the other reads Latin letters."""

from collections.abc import Callable, Iterator
from importlib.resources import files
from itertools import product
from typing import Any, NamedTuple

import cv2
import numpy as np
from PIL import Image
from rapidocr import RapidOCR

from recommend.matching.arrays import Floats

# Lines are found in a small copy, and then read from the picture itself.
DETECTED_PIXELS = 480 * 480
MOST_ENLARGEMENT = 1.5
# A strip is searched at the scale of a picture this many times as long as it is wide.
LONGEST_SHAPE = 2
# It is searched in bands, which bounds the memory: their length and overlap in the small copy.
ACROSS, DOWN = (2048, 512), (832, 96)
LONGEST = 16_000
LINE_HEIGHT = 48


class Band(NamedTuple):
    start: int
    end: int
    # A line in an overlap goes to the band that holds more of it.
    own_start: float
    own_end: float


class Rapid:
    def __init__(self) -> None:
        cv2.setNumThreads(1)
        models = files("rapidocr") / "models"
        # What it returns depends on which of its steps are asked for.
        self._engine: Callable[..., Any] = RapidOCR(
            params={
                # Given their paths, it never tries to download the models.
                "Det.model_path": str(models / "PP-OCRv6_det_small.onnx"),
                "Rec.model_path": str(models / "PP-OCRv6_rec_small.onnx"),
                "Det.limit_type": "max",
                "Det.limit_side_len": ACROSS[0],
                "Rec.rec_img_shape": [3, LINE_HEIGHT, LINE_HEIGHT],
                "Global.use_cls": False,
                "Global.use_preprocess_img": False,
                "Global.use_vertical_padding": False,
                "Global.log_level": "error",
                "EngineConfig.onnxruntime.intra_op_num_threads": 1,
                "EngineConfig.onnxruntime.inter_op_num_threads": 1,
            }
        )

    def find_lines(self, picture: Image.Image) -> Iterator[Floats]:
        """Yield each line's corners in the picture's pixels, clockwise from the top left."""
        short, long = sorted(picture.size)
        scale = min(
            (DETECTED_PIXELS / (short * min(long, LONGEST_SHAPE * short))) ** 0.5,
            max(ACROSS[0] / picture.width, 0.5),  # A seam could cut a banner's long line.
            LONGEST / long,
            MOST_ENLARGEMENT,
        )
        width, height = (32 * max(1, round(side * scale / 32)) for side in picture.size)
        small = _blue_first(picture.resize((width, height), Image.Resampling.BILINEAR))
        for across, down in product(_bands(width, *ACROSS), _bands(height, *DOWN)):
            tile = small[down.start : down.end, across.start : across.end]
            found = self._engine(tile, use_det=True, use_rec=False).boxes
            for corners in () if found is None else found + np.array([across.start, down.start]):
                x, y = corners.mean(axis=0)
                if across.own_start <= x < across.own_end and down.own_start <= y < down.own_end:
                    yield corners * picture.size / (width, height)

    def read(self, line: Image.Image) -> tuple[str, float]:
        """Return the line's text, and a confidence from 0 to 1."""
        result = self._engine(_blue_first(line), use_det=False, use_rec=True)
        return (" ".join(result.txts[0].split()), result.scores[0]) if result.txts else ("", 0)


def _bands(total: int, length: int, overlap: int) -> Iterator[Band]:
    for start in range(0, max(total - overlap, 1), length - overlap):
        end = start + length
        yield Band(start, end, start and start + overlap / 2, end - overlap / 2 * (end < total))


def _blue_first(picture: Image.Image) -> np.typing.NDArray[np.uint8]:
    return np.ascontiguousarray(np.asarray(picture)[..., ::-1])
