"""A fault of the site's own is logged, and never blamed on the file."""

import errno
from io import BytesIO

import av
import pytest
from django.core.exceptions import ValidationError
from PIL import Image, ImageFile

from content.media import decoding_queue, errors
from content.media.intake import process_in_request
from content.media.limits import Limits
from tests.content.media.samples import animation, converted, photo, sound, video

DECODING, ENCODING = (ImageFile.ImageFile, "load"), (Image.Image, "save")


@pytest.mark.parametrize(
    ("content", "step", "error", "code"),
    [
        (video, (av, "open"), TypeError("unexpected keyword argument"), "fault"),
        (sound, (av, "open"), OSError(errno.EMFILE, "Too many open files"), "fault"),
        (video, (av, "open"), av.error.MemoryError(errno.ENOMEM, "No memory"), "memory"),
        (photo, DECODING, OSError(errno.EIO, "Input/output error"), "fault"),
        (photo, DECODING, OSError("out of memory when reading image file"), "memory"),
        (animation, DECODING, MemoryError(), "memory"),
        (photo, ENCODING, ValueError("unknown option"), "fault"),
        (animation, ENCODING, OSError("encoder error"), "fault"),
    ],
)
def test_it_is_named_and_logged(monkeypatch, caplog, content, step, error, code):
    def fail(*arguments, **options):
        raise error

    content = content()
    monkeypatch.setattr(*step, fail)
    with pytest.raises(ValidationError) as caught:
        converted(content)
    assert caught.value.code == code
    assert [record.levelname for record in caplog.records] == ["ERROR"]


def test_a_decoder_that_fails_while_memory_is_short_is_not_believed(monkeypatch):
    monkeypatch.setattr(errors, "SPARE_BYTES", 2**60)
    with pytest.raises(ValidationError, match="short of memory"):
        converted(photo()[:200])


@pytest.mark.parametrize(
    ("content", "kind"), [(photo, "picture"), (sound, "sound"), (video, "video")]
)
def test_while_another_file_is_decoded_an_upload_goes_to_the_worker(monkeypatch, content, kind):
    monkeypatch.setattr(decoding_queue, "LONGEST_WAIT_SECONDS", 0)
    file = BytesIO(content())
    with decoding_queue.decoding_slot() as has_slot:
        assert has_slot
        queued = process_in_request(file, Limits())
    assert (queued.kind, list(queued.copies)) == (kind, ["original_file"])
    assert queued.digest == process_in_request(file, Limits()).digest


def test_with_a_free_slot_a_picture_is_ready_at_once():
    for _ in range(2 * decoding_queue.PLACES):
        assert "media_file" in process_in_request(BytesIO(photo()), Limits()).copies
