import os
import random
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.exceptions import ValidationError
from PIL import Image

from tests.content.media.samples import (
    animation,
    blank_png,
    converted,
    gif_of_dots,
    photo,
    saved,
    sound,
    video,
)

ROOT = Path(__file__).parents[3]
UNDER_CAPS = """
import resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (300 << 20, 300 << 20))
resource.setrlimit(resource.RLIMIT_CPU, (5, 5))
from django.core.exceptions import ValidationError
from content.media.intake import process
from content.media.limits import Limits
for path in sys.argv[1:]:
    try:
        print(process(open(path, "rb"), Limits()).kind)
    except ValidationError as error:
        print(error.code)
"""


def refusal(content, **limits):
    with pytest.raises(ValidationError) as caught:
        converted(content, **limits)
    return caught.value.code


def with_claimed_size(jpeg, side):
    start = jpeg.index(b"\xff\xc0") + 5
    return jpeg[:start] + side.to_bytes(2) * 2 + jpeg[start + 4 :]


def with_repeated_scan(jpeg, times):
    return jpeg[:-2] + jpeg[jpeg.rindex(b"\xff\xda") : -2] * times + jpeg[-2:]


@pytest.mark.parametrize(
    "content",
    [
        b'<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>',
        b"<!doctype html><title>Hello</title>",
        b"#EXTM3U\n#EXTINF:1,\nsegment.ts\n",
        b"ffconcat version 1.0\nfile other.mp4\n",
        b"%PDF-1.7",
        b"The free lunch",
        "Ένα αστείο".encode("utf-16"),
        bytes(5000),
    ],
    ids=lambda content: repr(content[:12]),
)
def test_other_kinds_of_file_are_refused(content):
    assert refusal(content) == "unsupported"


def test_an_empty_file_is_called_empty():
    assert refusal(b"") == "empty"


@pytest.mark.parametrize(
    "name",
    [
        "progressive.jpg",
        "animated.gif",
        "photo.webp",
        "iphone7.heic",
        "video.webm",
        "video_h264.mp4",
    ],
)
def test_half_a_file_is_called_damaged(shared_data, name):
    content = (shared_data / "media" / name).read_bytes()
    assert refusal(content[: len(content) // 2]) == "broken"


def test_each_limit_is_named_when_it_is_passed():
    assert refusal(photo() + bytes(1_000_000), picture_megabytes=1) == "bytes"
    assert refusal(sound(seconds=11), sound_megabytes=1) == "bytes"
    assert refusal(blank_png(1001, 1000), picture_megapixels=1) == "pixels"
    assert refusal(video("mpeg4", size=(1600, 900), frames=1), video_megapixels=1) == "pixels"
    assert refusal(animation("WEBP"), animation_frames=2) == "frames"
    assert refusal(sound(seconds=62, rate=8000), sound_minutes=1) == "duration"


def test_a_file_right_at_a_limit_is_taken():
    assert converted(blank_png(1000, 1000), picture_megapixels=1).width == 1000
    assert converted(animation(), animation_frames=3).kind == "picture"
    assert converted(sound("aac", "ipod", seconds=60, rate=8000), sound_minutes=1).kind == "sound"


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's resource limits")
def test_bombs_are_refused_and_big_photos_taken_within_300_mb_and_5_cpu_seconds(tmp_path):
    cases = [
        (blank_png(10_000, 10_000), "pixels"),
        (blank_png(30_000, 30_000), "pixels"),
        (with_claimed_size(photo(), 65_000), "pixels"),
        (with_repeated_scan(photo(size=(2000, 2000), progressive=True), 20_000), "broken"),
        (gif_of_dots(1, side=65_000), "pixels"),
        (gif_of_dots(1000, side=7000), "animation"),
        (gif_of_dots(1_000_000), "frames"),
        (video("libvpx", "webm", frames=700, rate=1, sound_codec=None, size=(16, 16)), "duration"),
        (photo(size=(8064, 6048)), "picture"),
        (saved(Image.new("RGBA", (4032, 3024), (9, 9, 9, 9)), "PNG", compress_level=1), "picture"),
    ]
    paths = [tmp_path / str(number) for number in range(len(cases))]
    for path, (content, _) in zip(paths, cases, strict=True):
        path.write_bytes(content)
    run = subprocess.run(
        [sys.executable, "-c", UNDER_CAPS, *paths], cwd=ROOT, capture_output=True, text=True
    )
    assert (run.stdout.split(), run.stderr) == ([outcome for _, outcome in cases], "")


@pytest.mark.filterwarnings("ignore")
def test_a_file_with_flipped_bytes_is_taken_or_refused_but_never_crashes():
    chance = random.Random(4)
    originals = [
        photo(),
        animation(),
        animation("PNG"),
        animation("WEBP"),
        video(),
        sound("aac", "ipod"),
    ]
    outcomes = set()
    for original in originals * 15:
        content = bytearray(original)
        for _ in range(4):
            content[chance.randrange(len(content))] = chance.randrange(256)
        try:
            outcomes.add(converted(bytes(content), animation_megapixels=2).kind)
        except ValidationError as error:
            outcomes.add(error.code)
    assert {"picture", "sound", "video", "broken"} <= outcomes


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's resource limits")
def test_running_out_of_room_in_a_conversion_says_so_and_leaves_no_scratch_file(tmp_path):
    (tmp_path / "song").write_bytes(sound("libmp3lame", "mp3", seconds=5))
    script = UNDER_CAPS.replace("RLIMIT_CPU, (5, 5)", "RLIMIT_FSIZE, (5000, 5000)")
    run = subprocess.run(
        [sys.executable, "-B", "-c", script, tmp_path / "song"],
        cwd=ROOT,
        env=os.environ | {"TMPDIR": str(tmp_path)},
        capture_output=True,
    )
    assert run.stdout.split() == [b"storage"]
    assert [path.name for path in tmp_path.iterdir()] == ["song"]


def test_decoders_are_not_loaded_until_a_file_arrives():
    script = (
        "import sys, content.media.intake; print({'av', 'PIL', 'pillow_heif'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT).strip() == b"set()"
