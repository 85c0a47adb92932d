"""Files as editors, taggers and screen recorders really save them."""

import struct
import zlib
from io import BytesIO
from pathlib import Path

import av
import numpy as np
import pytest
from django.core.exceptions import ValidationError
from PIL import Image

from content.media.conversion import without_cut_parts
from content.media.limits import Limits
from tests.content.media.samples import (
    BLUE,
    RED,
    converted,
    is_near,
    photo,
    played,
    saved,
    served,
    shown,
    sound,
    video,
)

FILES = Path(__file__).with_name("files")
GREEN = (0, 159, 0)


def sample(name):
    return (FILES / name).read_bytes()


def samples_of(container):
    resampler = av.AudioResampler("flt", "mono", 8000)
    frames = (part for frame in container.decode(audio=0) for part in resampler.resample(frame))
    return np.concatenate([frame.to_ndarray()[0] for frame in frames])


def pitches(samples):
    spectrum = np.abs(np.fft.rfft(samples))
    loud = np.flatnonzero(spectrum > spectrum.max() / 5)
    return {round(index * 8000 / len(samples), -1) for index in loud}


def assert_only_the_green_is_left(result):
    def everything_inside():
        return av.open(BytesIO(served(result)), options={"ignore_editlist": "1"})

    colours = [frame.to_image().getpixel((5, 5)) for frame in everything_inside().decode(video=0)]
    assert len(colours) == pytest.approx(60, abs=1)
    assert all(is_near(colour, GREEN) for colour in colours)
    assert is_near(shown(result, "poster_file").getpixel((5, 5)), GREEN)
    assert len(samples_of(everything_inside())) / 8000 == pytest.approx(2, abs=0.06)
    assert result.duration == pytest.approx(2, abs=0.03)


def test_nothing_that_was_cut_from_a_clip_is_served():
    assert_only_the_green_is_left(converted(sample("trimmed_h264.mov")))


def test_a_trimmed_clip_that_the_first_release_stored_is_mended():
    stored = BytesIO(sample("trimmed_as_0.1.0_stored_it.mp4"))
    mended = without_cut_parts(stored, Limits())
    assert_only_the_green_is_left(mended)
    assert without_cut_parts(BytesIO(served(mended)), Limits()) is None


def test_nothing_that_was_cut_from_a_sound_is_served():
    content = bytearray(sound("aac", "ipod", seconds=3))
    edit = content.index(b"elst") + 12
    [timescale] = struct.unpack_from(">I", content, content.index(b"mvhd") + 16)
    struct.pack_into(">II", content, edit, timescale, 48_000)  # Keep only the second second.
    result = converted(bytes(content))
    inside = av.open(BytesIO(served(result)), options={"ignore_editlist": "1"})
    assert len(samples_of(inside)) / 8000 == pytest.approx(1, abs=0.06)


def test_a_video_with_open_gops_can_be_sought():
    container = played(converted(sample("open_gop.mp4")))
    container.seek(6 * av.time_base)
    assert next(container.decode(video=0)).time <= 6


def test_a_video_that_turns_half_way_gets_bars_instead_of_stretching():
    frames = [f.to_image() for f in played(converted(sample("turned_midway.webm"))).decode(video=0)]
    assert len(frames) == pytest.approx(60, abs=1)
    assert is_near(frames[0].getpixel((5, 5)), (38, 108, 198))
    lit = np.flatnonzero(np.asarray(frames[-1])[3].max(axis=1) > 100)
    assert (lit[0], lit[-1]) == pytest.approx((110, 210), abs=3)


def test_a_second_sound_track_is_heard():
    content = sample("two_tracks.mp4")
    tracks = [av.open(BytesIO(content)).decode(audio=number) for number in (0, 1)]
    apart = [np.concatenate([frame.to_ndarray()[0] for frame in track]) for track in tracks]
    together = (apart[0] + apart[1])[::6]
    result = samples_of(played(converted(content)))
    assert pitches(apart[1][::6]) <= pitches(result) == pitches(together)
    assert result.std() == pytest.approx(together.std(), rel=0.1)


def test_a_dubbed_track_is_not_mixed_in():
    content = bytearray(sample("two_tracks.mp4"))
    greek = sum((ord(letter) - 0x60) << shift for letter, shift in [("e", 10), ("l", 5), ("l", 0)])
    struct.pack_into(">H", content, content.rindex(b"mdhd") + 24, greek)
    first_track = samples_of(av.open(BytesIO(content)))
    result = samples_of(played(converted(bytes(content))))
    assert result.std() == pytest.approx(first_track.std(), abs=0.001)


@pytest.mark.parametrize("recipe", [("flac", "flac"), ("aac", "adts")])
def test_any_sound_may_begin_with_an_id3_tag(recipe):
    tag = b"ID3\3\0\0\0\0\x20\0" + bytes(4096)
    assert pitches(samples_of(played(converted(tag + sound(*recipe))))) == {440}


def test_a_tagged_flac_is_taken():
    assert converted(sample("tagged.flac")).duration == pytest.approx(2, abs=0.05)


@pytest.mark.parametrize("content", [video(), sound("flac", "flac")], ids=["video", "sound"])
def test_tags_need_not_be_utf8(content):
    assert converted(content.replace(b"+37.98", b"\xff\xe9\xff\xe9\xff\xe9")).duration > 0.9


def with_chunk(png, name, body, checksum=None):
    checksum = zlib.crc32(name + body) if checksum is None else checksum
    return png[:33] + len(body).to_bytes(4) + name + body + checksum.to_bytes(4) + png[33:]


@pytest.mark.parametrize(
    "content",
    [
        with_chunk(photo(format="PNG"), b"zTXt", b"Note\0\0" + zlib.compress(bytes(2**21))),
        with_chunk(photo(format="PNG"), b"iCCP", b"Huge\0\0" + zlib.compress(bytes(2**21))),
        with_chunk(photo(format="PNG"), b"tEXt", b"Note\0edited", checksum=0),
        photo(format="PNG")[:-12],
        photo()[:-2],
        photo(progressive=True)[:-2],
        photo(format="GIF")[:-1],
    ],
    ids=["text", "profile", "checksum", "PNG end", "JPEG end", "progressive end", "GIF end"],
)
def test_a_flaw_that_browsers_overlook_is_overlooked(content):
    assert is_near(shown(converted(content)).convert("RGB").getpixel((60, 45)), RED)


@pytest.mark.parametrize("name", ["big_metadata.png", "no_end_marker.jpg"])
def test_such_files_from_real_programs_are_taken(name):
    assert shown(converted(sample(name))).size == (320, 240)


@pytest.mark.parametrize("format", ["JPEG", "PNG"])
def test_a_picture_that_lacks_pixels_is_still_called_damaged(format):
    noise = Image.fromarray(np.random.default_rng(0).integers(0, 256, (64, 64, 3), "uint8"))
    with pytest.raises(ValidationError, match="cut short"):
        converted(saved(noise, format)[:-200])


def test_an_hdr_photo_has_its_colours():
    picture = shown(converted(sample("hdr_pq.heic")))
    white, red, green, dark = (picture.getpixel((x, 32)) for x in (32, 96, 160, 224))
    assert min(white) > 240
    assert red[0] > 200 > 80 > max(red[1:])
    assert green[1] > 170 > 80 > max(green[0], green[2])
    assert max(dark) < 40


@pytest.mark.parametrize(
    ("code_points", "colour", "expected"),
    [
        ((9, 16), (148, 148, 148), (248, 248, 248)),
        ((9, 18), (191, 191, 191), (248, 248, 248)),
        ((12, 13), (200, 100, 50), (215, 93, 31)),
        ((1, 13), (200, 100, 50), (200, 100, 50)),
    ],
    ids=["PQ", "HLG", "Display P3", "sRGB"],
)
def test_code_points_are_honoured_in_png_and_avif(code_points, colour, expected):
    png = with_chunk(photo(colour, format="PNG"), b"cICP", bytes([*code_points, 0, 1]))
    avif = bytearray(photo(colour, format="AVIF", quality=100))
    struct.pack_into(">HH", avif, avif.index(b"colrnclx") + 8, *code_points)
    for content in (png, bytes(avif)):
        assert is_near(shown(converted(content)).convert("RGB").getpixel((9, 9)), expected, 5)


def test_an_animation_that_fades_in_gets_a_poster_with_something_on_it():
    assert np.asarray(shown(converted(sample("fade_in.gif")), "poster_file")).mean() > 60


@pytest.mark.parametrize("format", ["WEBP", "PNG"])
def test_an_animation_is_turned_upright(format):
    frames = [Image.new("RGB", (40, 30), BLUE) for _ in range(2)]
    for width, frame in enumerate(frames, 20):
        frame.paste(RED, (0, 0, width, 15))
    exif = Image.Exif()
    exif[0x112] = 6
    result = converted(saved(frames[0], format, save_all=True, append_images=frames[1:], exif=exif))
    for still in (shown(result), shown(result, "poster_file")):
        assert still.size == (30, 40)
        assert is_near(still.convert("RGB").getpixel((25, 5)), RED)
