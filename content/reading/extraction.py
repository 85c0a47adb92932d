"""Reads one item, joining what its frames say."""

from rapidfuzz import fuzz

from content.models import Item
from content.reading.frames import frames
from content.reading.models import LONGEST_TEXT, Reading
from recommend.ocr.layout import as_text
from recommend.ocr.process import ReaderProcess
from recommend.text import fold

# A caption that stays for several frames is read a little differently in each.
SAME_CAPTION = 85


def read_item(item: Item, reader: ReaderProcess) -> Reading:
    """Return an unsaved reading."""
    texts: list[str] = []
    boxes = []
    for frame in frames(item):
        earlier = [fold(text) for text in texts]
        for paragraph in reader.read(frame):
            text = as_text([paragraph])
            if not any(fuzz.ratio(fold(text), seen) >= SAME_CAPTION for seen in earlier):
                texts.append(text)
                boxes += [
                    [round(edge / side, 3) for edge, side in zip(box, frame.size * 2, strict=True)]
                    for _, box in paragraph
                ]
    return Reading(item_id=item.pk, text="\n".join(texts)[:LONGEST_TEXT].strip(), boxes=boxes)
