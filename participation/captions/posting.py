"""Posts a picture with a caption drawn on it: one of the site's pictures, or a member's own."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import IO

from django.core.exceptions import ValidationError
from django.core.files.storage import default_storage
from django.utils.translation import gettext_lazy as _
from PIL import Image

from content.media import colours, intake, stills
from content.media.decoding_queue import decoding_slot
from content.media.fields import FOLDER
from content.media.limits import MEGA
from content.media.pictures import QUICK_MEGAPIXELS
from content.models import Item, Kind, Subject
from content.reading.models import LONGEST_TEXT, Reading, text_boxes
from members.models import Member
from participation.captions.drawing import LONGEST, Box, Caption, drawable, letter
from participation.posting.drafts import UNSTORABLE, Draft
from participation.posting.models import UploadLimits
from participation.posting.submissions import Posted, Submission, post
from participation.posting.titles import title_from_picture
from runtime.memory import returning_memory

# A small picture is enlarged, so that its caption is crisp.
NARROWEST, WIDEST = 640, 1280
# The most that one side may be of the other.
LONGEST_SHAPE = 4

NO_WORDS = _("Write a caption first.")
TOO_LONG = _("A caption can have at most %(limit)s characters.")
NOT_SUITABLE = _("Only a still picture of an ordinary shape can be captioned.")
GONE = _("This picture is no longer here.")
BUSY = _("The site is busy with other pictures. Please try again in a moment.")
TOO_BIG = _("This photo is too big to caption just now. Try again, or choose a smaller copy.")


@dataclass(frozen=True)
class Background:
    """A stored copy to draw on, with the words that it has already."""

    file: IO[bytes]
    digest: str
    words: str = ""
    boxes: list[Box] = field(default_factory=list)


def can_caption(item: Item) -> bool:
    """Whether it is a published still picture, and no strip. This makes no query."""
    is_still = item.kind == Kind.PICTURE and not item.poster_file
    return is_still and item.is_published and has_room(item.width, item.height)


def has_room(width: int, height: int) -> bool:
    is_strip = max(width, height) > LONGEST_SHAPE * min(width, height)
    return not is_strip and 0 < width * height <= QUICK_MEGAPIXELS * MEGA


def canvas_size(width: int, height: int) -> stills.Size:
    new_width = min(max(width, NARROWEST), WIDEST)
    return new_width, round(height * new_width / width)


def post_caption(
    original: Item, caption: Caption, member: Member, subject: Subject | None = None
) -> Posted:
    """Post it as the member's upload, which credits the original. Raises ValidationError.

    The same caption on the same picture is a duplicate. Call it outside any transaction.
    """
    if not can_caption(original):
        raise ValidationError(NOT_SUITABLE, code="unsuitable")
    try:
        file = default_storage.open(FOLDER + original.media_file)
    except FileNotFoundError:
        raise ValidationError(GONE, code="gone") from None
    with file:
        boxes = text_boxes(original.pk)
        background = Background(file, original.media_file, original.picture_text, boxes)
        draft = Draft(source=original.source, mature=original.mature)
        return _post(background, caption, draft, subject or original.subject, member, original)


def post_photo(
    photo: Background, caption: Caption, member: Member, subject: Subject, *, mature: bool
) -> Posted:
    return _post(photo, caption, Draft(mature=mature), subject, member, None)


def prepare_photo(upload: IO[bytes]) -> Background:
    """Check a member's own photo, turn it upright and leave its metadata behind."""
    processed = intake.process_in_request(upload, UploadLimits.current().for_media)
    if processed.kind == Kind.PICTURE and "original_file" in processed.copies:
        raise ValidationError(TOO_BIG, code="size")
    is_still = processed.kind == Kind.PICTURE and "poster_file" not in processed.copies
    if not (is_still and has_room(processed.width, processed.height)):
        raise ValidationError(NOT_SUITABLE, code="unsuitable")
    return Background(processed.copies["media_file"].content, processed.digest)


def preview_of(photo: Background, caption: Caption) -> bytes:
    """A small JPEG of what would be posted."""
    with _decoding():
        picture, _boxes = _draw(photo, caption)
    small = stills.shrink(picture, stills.fit(picture.size, NARROWEST))
    content = stills.encode(small).content
    content.seek(0)
    return content.read()


def _post(
    background: Background,
    caption: Caption,
    draft: Draft,
    subject: Subject,
    member: Member,
    original: Item | None,
) -> Posted:
    top, bottom = _checked_parts(caption)
    with _decoding():
        picture, boxes = _draw(background, caption)
        media = stills.with_thumbnail(
            Kind.PICTURE, picture, {"media_file": stills.encode(picture, drawn=True)}
        )
    recipe = f"{background.digest}\0{top}\0{bottom}\0{caption.in_bar}"
    media.digest = hashlib.sha256(recipe.encode()).hexdigest()
    in_order = (
        (top, bottom, background.words) if caption.in_bar else (top, background.words, bottom)
    )
    words = "\n".join(filter(None, in_order))[:LONGEST_TEXT]

    def save(item: Item) -> None:
        if original:  # It may have been removed or marked mature while the caption was drawn.
            locked = Item.objects.published().select_for_update(no_key=True)
            if not (current := locked.filter(pk=original.pk).first()):
                raise ValidationError(GONE, code="gone")
            item.mature |= current.mature
        item.save()
        Reading.objects.create(item=item, text=words, boxes=boxes, checked=True)

    return post(
        Submission(draft, media),
        subject,
        member,
        save=save,
        caption_of=original,
        picture_text=words,
        title=title_from_picture(f"{top}\n{bottom}".strip()),
        untitled=True,
    )


def _checked_parts(caption: Caption) -> tuple[str, str]:
    top, bottom = (UNSTORABLE.sub("", text) for text in caption.parts)
    if max(len(top), len(bottom)) > LONGEST:
        raise ValidationError(TOO_LONG, code="length", params={"limit": LONGEST})
    if not drawable(top + bottom):
        raise ValidationError(NO_WORDS, code="nothing")
    return top, bottom


@contextmanager
def _decoding() -> Iterator[None]:
    with returning_memory(), decoding_slot() as has_slot:
        if not has_slot:
            raise ValidationError(BUSY, code="busy")
        yield


def _draw(background: Background, caption: Caption) -> tuple[Image.Image, list[Box]]:
    """The captioned picture, and where all its words are, in reading order."""
    background.file.seek(0)
    with Image.open(background.file) as stored:
        size = canvas_size(*stored.size)
        resized = stored.resize(size, Image.Resampling.BICUBIC, reducing_gap=2)
        under = colours.to_srgb(resized, stored.info.get("icc_profile"))
    layer, top_boxes, bottom_boxes = letter(caption, size)
    picture = Image.new("RGB", layer.size)
    picture.paste(under, (0, layer.height - under.height))
    picture.paste(layer, mask=layer)

    share = under.height / layer.height
    moved = [
        [left, 1 - share * (1 - top), right, 1 - share * (1 - bottom)]
        for left, top, right, bottom in background.boxes
    ]
    return picture, top_boxes + moved + bottom_boxes
