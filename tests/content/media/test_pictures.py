from io import BytesIO

import numpy as np
import pytest
from django.core.exceptions import ValidationError
from PIL import ExifTags, Image, ImageCms, ImageDraw, ImageOps, ImageSequence

from content.media.intake import process
from content.media.limits import Limits
from tests.content.media.samples import (
    BLUE,
    GREEN,
    LOCATION,
    RED,
    animation,
    blank_png,
    converted,
    is_near,
    photo,
    saved,
    served,
    shown,
)


@pytest.fixture
def sample(shared_data):
    return lambda name: (shared_data / "media" / name).read_bytes()


def difference(one, other):
    one, other = (np.asarray(each.convert("RGB").resize((48, 48)), float) for each in (one, other))
    return np.abs(one - other).mean()


def located():
    exif = Image.Exif()
    exif[ExifTags.Base.ImageDescription] = LOCATION
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitude: (37.0, 59.0, 1.0)}
    return exif


@pytest.mark.parametrize("orientation", [2, 3, 4, 6, 8])
def test_a_photo_is_upright_in_every_copy(sample, orientation):
    upright = Image.open(BytesIO(sample("orientation_1.jpg")))
    result = converted(sample(f"orientation_{orientation}.jpg"))
    assert (result.width, result.height) == shown(result).size == (1800, 1200)
    for copy in (shown(result), shown(result, "thumbnail_file"), result.still):
        assert difference(copy, upright) < 2


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "AVIF"])
@pytest.mark.parametrize("orientation", [5, 6, 7])
def test_every_format_is_turned_once(format, orientation):
    picture = Image.new("RGB", (64, 32), BLUE)
    picture.paste(RED, (0, 0, 32, 16))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    content = saved(picture, format, exif=exif)
    copy = shown(converted(content))
    assert copy.size == (32, 64)
    assert difference(copy, ImageOps.exif_transpose(Image.open(BytesIO(content)))) < 5


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize("exif", [b"Exif\0\0not a table", b"Exif\0\0II*\0"])
def test_damaged_exif_does_not_spoil_a_sound_picture(format, exif):
    copy = shown(converted(photo(format=format, exif=exif, dpi=(72, 72))))
    assert is_near(copy.getpixel((5, 5)), RED)


@pytest.mark.parametrize("name", ["gps_small.jpg", "iphone7.heic", "photo.webp"])
def test_no_copy_of_a_camera_photo_holds_metadata(sample, name):
    result = converted(sample(name))
    for field in result.copies:
        copy = shown(result, field)
        assert copy.format == "JPEG"
        assert not copy.getexif()
        assert not {"xmp", "comment", "photoshop"} & copy.info.keys()


@pytest.mark.parametrize(
    "build",
    [
        lambda tag: photo(exif=located(), xmp=tag, comment=tag) + tag,
        lambda tag: photo(format="PNG", exif=located()),
        lambda tag: animation("WEBP", exif=located(), xmp=tag),
        lambda tag: animation("PNG", exif=located()),
        lambda tag: animation("GIF", comment=tag),
    ],
)
def test_a_location_is_left_behind_wherever_it_was_written(build):
    tag = LOCATION.encode()
    content = build(tag)
    assert tag in content
    result = converted(content)
    assert not any(tag in served(result, field) for field in result.copies)


def test_a_stereo_photo_is_a_still(sample):
    copy = shown(converted(sample("mpo_3ds.mpo")))
    assert (copy.format, getattr(copy, "n_frames", 1)) == ("JPEG", 1)


def timeline(picture):
    frames = ImageSequence.all_frames(picture)[int(bool(picture.info.get("default_image"))) :]
    return frames, [frame.info["duration"] for frame in frames]


@pytest.mark.parametrize("name", ["animated.gif", "animated.webp", "animated.apng"])
def test_an_animation_keeps_its_frames_delays_and_looping(sample, name):
    frames, delays = timeline(Image.open(BytesIO(sample(name))))
    copy = shown(converted(sample(name)))
    copied_frames, copied_delays = timeline(copy)
    # Browsers show a frame that has no delay for 100 ms.
    assert copied_delays == pytest.approx([delay or 100 for delay in delays], abs=1)
    assert max(map(difference, frames, copied_frames)) < 4
    assert copy.info["loop"] == 0


@pytest.mark.parametrize(
    ("format", "looping", "plays"),
    [
        ("GIF", {}, 1),
        ("GIF", {"loop": 2}, 3),
        ("PNG", {"loop": 2}, 2),
        ("WEBP", {"loop": 1}, 1),
        ("AVIF", {}, 0),
    ],
)
def test_an_animation_plays_as_often_and_as_unevenly_as_before(format, looping, plays):
    copy = shown(converted(animation(format, duration=[50, 300, 1200], **looping)))
    frames, delays = timeline(copy)
    assert (delays, copy.info["loop"]) == ([50, 300, 1200], plays)
    assert is_near([frame.getpixel((5, 5))[:3] for frame in frames], [RED, GREEN, BLUE])


def test_a_wide_gamut_photo_keeps_its_colours(sample):
    profile = shown(converted(sample("iphone7.heic"))).info["icc_profile"]
    assert "P3" in ImageCms.getProfileDescription(BytesIO(profile))
    result = converted(photo((200, 80, 60), icc_profile=profile))
    assert shown(result).info["icc_profile"] == profile
    # Display P3 (200, 80, 60) is sRGB (216, 69, 50).
    assert is_near(shown(result, "thumbnail_file").getpixel((5, 5)), (216, 69, 50), 4)


def test_a_cmyk_photo_has_the_right_colours():
    content = saved(Image.new("CMYK", (16, 16), (0, 255, 255, 0)), "JPEG")
    assert is_near(shown(converted(content)).getpixel((5, 5)), (255, 0, 0), 4)


def test_a_damaged_colour_profile_is_dropped():
    copy = shown(converted(photo(icc_profile=b"not a profile")))
    assert is_near(copy.getpixel((5, 5)), RED)
    assert "icc_profile" not in copy.info


@pytest.mark.parametrize("ink", ["black", "white"])
def test_line_art_on_transparency_is_legible_on_any_theme(ink):
    art = Image.new("RGBA", (100, 100), (0, 0, 0, 0))
    ImageDraw.Draw(art).line((0, 50, 100, 50), ink, width=10)
    result = converted(saved(art, "PNG"))
    for field in result.copies:
        copy = shown(result, field)
        assert not copy.has_transparency_data
        grey = copy.convert("L")
        assert abs(grey.getpixel((50, 50)) - grey.getpixel((50, 5))) > 180


def test_a_transparent_cartoon_stands_on_white(sample):
    thumbnail = shown(converted(sample("pictures/cartoon_scene_12.png")), "thumbnail_file")
    assert is_near(thumbnail.getpixel((0, 0)), (255, 255, 255))


def test_sixteen_bit_grey_stays_a_gradient(sample):
    content = sample("pngsuite_basn0g16.png")
    levels = np.asarray(Image.open(BytesIO(content))) / 257
    assert np.abs(np.asarray(shown(converted(content))) - levels).max() <= 1


@pytest.mark.parametrize(
    ("size", "expected"),
    [
        ((1000, 6500), (1000, 6500)),
        ((4032, 3024), (2016, 1512)),
        ((3025, 4033), (1513, 2017)),
        ((2400, 1200), (2048, 1024)),
        ((9000, 2), (9000, 2)),
        ((6000, 600), (4800, 480)),
        ((2, 2), (2, 2)),
    ],
)
def test_only_the_width_is_limited(size, expected):
    assert shown(converted(photo(size=size))).size == expected


def test_a_picture_too_slow_for_a_request_is_left_to_the_worker():
    result = process(BytesIO(blank_png(6000, 5000)), Limits())
    assert (result.kind, list(result.copies)) == ("picture", ["original_file"])


def test_a_jpeg_gets_its_allowance_only_if_it_shrinks_as_it_is_decoded():
    assert converted(photo(size=(4000, 1000)), picture_megapixels=2).width == 2000
    with pytest.raises(ValidationError, match="too many pixels"):
        converted(photo(size=(500, 4000)), picture_megapixels=1)
