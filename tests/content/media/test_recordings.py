from io import BytesIO

import av
import numpy as np
import pytest

from content.media.intake import process
from content.media.limits import Limits
from tests.content.media.samples import (
    BLUE,
    LOCATION,
    RED,
    converted,
    is_near,
    played,
    served,
    shown,
    sound,
    video,
)

SOUNDS = [
    "sound.m4a",
    "sound.mp3",
    "sound.opus",
    "sound.wav",
    "sound_cover_art.mp3",
    "sound_vorbis.ogg",
]


def heard(container):
    resampler = av.AudioResampler("flt", "mono", 8000)
    frames = (part for frame in container.decode(audio=0) for part in resampler.resample(frame))
    return np.concatenate([frame.to_ndarray()[0] for frame in frames])


def pitch(samples):
    return np.abs(np.fft.rfft(samples)).argmax() * 8000 / len(samples)


def codecs(container):
    return [stream.codec_context.codec.canonical_name for stream in container.streams]


@pytest.mark.parametrize("name", SOUNDS)
def test_a_sound_file_sounds_the_same_without_its_tags_and_cover(shared_data, name):
    path = shared_data / "media" / name
    result = converted(path.read_bytes())
    assert result.kind == "sound"
    assert codecs(played(result)) in (["mp3"], ["aac"])
    assert b"the artist" not in served(result)
    before, after = heard(av.open(path)), heard(played(result))
    assert len(after) == pytest.approx(len(before), abs=600)
    assert after.std() == pytest.approx(before.std(), rel=0.1, abs=0.001)


@pytest.mark.parametrize(
    ("codec", "format", "layout"),
    [
        ("pcm_s24le", "wav", "5.1"),
        ("libopus", "ogg", "stereo"),
        ("libopus", "webm", "mono"),
        ("libmp3lame", "mp3", "stereo"),
        ("aac", "ipod", "mono"),
        ("aac", "adts", "mono"),
        ("alac", "ipod", "stereo"),
        ("flac", "flac", "mono"),
    ],
)
def test_a_note_keeps_its_pitch_and_length(codec, format, layout):
    result = converted(sound(codec, format, layout=layout))
    assert (result.kind, result.duration) == ("sound", pytest.approx(1, abs=0.1))
    assert pitch(heard(played(result))) == pytest.approx(440, abs=2)
    assert LOCATION.encode() not in served(result)


@pytest.mark.parametrize(
    "recipe",
    [
        {},
        {"format": "mov"},
        {"muxing": {"movflags": "frag_keyframe+empty_moov"}},
        {"sound_codec": "pcm_s16le", "format": "mov"},
        {"pixels": "yuv444p", "size": (95, 63)},
        {"codec": "libx265", "format": "mov"},
        {"codec": "libx265", "format": "mov", "pixels": "yuv420p10le"},
        {"codec": "libvpx", "format": "webm", "sound_codec": "libopus", "muxing": {"live": "1"}},
    ],
    ids=str,
)
def test_a_video_plays_everywhere_and_tells_no_location(recipe):
    content = video(**recipe)
    assert LOCATION.encode() in content
    result = converted(content)
    assert (result.kind, result.duration) == ("video", pytest.approx(1, abs=0.25))
    assert codecs(played(result)) == ["h264", "aac"]
    frames = list(played(result).decode(video=0))
    assert (len(frames), frames[0].format.name) == (pytest.approx(12, abs=1), "yuv420p")
    assert pitch(heard(played(result))) == pytest.approx(440, abs=2)
    assert is_near(shown(result, "poster_file").getpixel((10, 10)), RED)

    copy = served(result)
    assert LOCATION.encode() not in copy
    assert b"loci" not in copy
    assert copy.index(b"moov") < copy.index(b"mdat")


def test_a_chained_ogg_file_is_kept_whole():
    parts = [sound("libopus", "ogg", seconds=4) for _ in range(4)]
    result = converted(b"".join(parts))
    assert result.duration == pytest.approx(16, abs=0.3)
    assert len(heard(played(result))) / 8000 == pytest.approx(16, abs=0.3)


def test_a_copied_video_is_well_formed_and_can_be_uploaded_again(shared_data):
    [path] = shared_data.glob("media/**/video_h264.mp4")
    for content in (video(), path.read_bytes()):
        copy = converted(content)
        first = bytes(next(played(copy).demux(video=0)))
        assert not first.startswith(b"\0\0\0\1"), "MP4 gives each unit's length, not a start code"
        assert converted(served(copy)).duration == pytest.approx(copy.duration, abs=0.1)


def test_notes_inside_the_video_stream_are_left_behind():
    content = video()
    assert b"x264 - core" in content
    assert b"x264 - core" not in served(converted(content))


@pytest.mark.parametrize(
    ("rotation", "mirrored", "size", "red_corner"),
    [
        (-90, False, (64, 96), (54, 10)),
        (90, False, (64, 96), (10, 86)),
        (180, False, (96, 64), (86, 54)),
        (0, True, (96, 64), (86, 10)),
    ],
)
def test_a_video_from_a_turned_phone_is_upright(rotation, mirrored, size, red_corner):
    result = converted(video(rotation=rotation, mirrored=mirrored))
    frame = next(played(result).decode(video=0))
    assert (frame.rotation, result.width, result.height) == (0, *size)
    for still in (frame.to_image(), shown(result, "poster_file")):
        assert is_near(still.getpixel(red_corner), RED)
        assert is_near(still.getpixel((size[0] - red_corner[0], red_corner[1])), BLUE)


def test_an_hdr_video_is_mapped_to_ordinary_colours():
    result = converted(video("libx265", "mov", pixels="yuv420p10le", hdr=True))
    frame = next(played(result).decode(video=0))
    assert (frame.color_trc, frame.color_primaries) == (1, 1)
    red, green, blue = frame.to_image().getpixel((10, 10))
    assert red > 2 * max(green, blue)
    assert not is_near((red, green, blue), RED, 10)


def test_a_clip_cut_from_late_in_a_recording_starts_at_once():
    result = converted(video("libvpx", "webm", start=5000, sound_codec=None))
    assert played(result).duration / av.time_base == pytest.approx(1, abs=0.2)


@pytest.mark.parametrize("codec", ["libx264", "mpeg4"])
def test_a_video_of_one_frame_has_a_poster(codec):
    assert shown(converted(video(codec, frames=1)), "poster_file").size == (96, 64)


def test_a_large_video_is_sized_for_the_screen():
    result = converted(video("mpeg4", size=(3840, 2160), frames=2))
    assert (result.width, result.height) == (1280, 720)


def test_a_recording_that_changes_size_half_way_is_converted():
    """Browsers record like this when the phone is turned."""
    content = BytesIO()
    parts = [
        av.open(BytesIO(video("libvpx", "webm", size=size, start=second, sound_codec=None)))
        for second, size in enumerate([(96, 64), (64, 96)])
    ]
    with av.open(content, "w", format="webm") as output:
        stream = output.add_stream_from_template(parts[0].streams[0])
        for packet in (packet for part in parts for packet in part.demux() if packet.size):
            packet.stream = stream
            output.mux(packet)
    frames = list(played(converted(content.getvalue())).decode(video=0))
    assert len(frames) == pytest.approx(24, abs=1)


def test_only_what_browsers_cannot_play_waits_for_the_worker():
    assert "media_file" in process(BytesIO(video()), Limits()).copies
    assert list(process(BytesIO(video("libx265")), Limits()).copies) == ["original_file"]
