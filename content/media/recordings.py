"""Find out what a sound or video file holds, and whether browsers can play it as it is."""

import struct
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO, Any

import av
from av.container import InputContainer
from av.stream import Disposition

from content.media.errors import DamagedError, decoding
from content.media.h264 import KeyFrames
from content.media.limits import MEGA, Limits, enforce

# Above slow motion's 240 frames a second. This bounds files whose clock stands still.
MOST_PACKETS_A_SECOND = 300
# A video larger or denser than this is converted so that it streams to a phone.
COPIED_PIXELS = 1920 * 1088
COPIED_BITS_A_SECOND = 8 * MEGA
PLAYABLE_SOUND = {"sound": {"mp3", "aac"}, "video": {"aac"}}
MOST_SOUND_TRACKS = 6
ALTERNATIVE_SOUND = Disposition.comment | Disposition.dub | Disposition.visual_impaired
# AAC encoders begin with up to this many samples of their own, also marked to be skipped.
PRIMING_SAMPLES = 2112
# Before version 19, PyAV refuses tags that are not UTF-8 unless it is told otherwise.
LENIENT_TAGS: dict[str, Any] = (
    {"metadata_errors": "ignore"} if int(av.__version__.partition(".")[0]) < 19 else {}
)


@dataclass
class Recording:
    container: InputContainer
    # Several if they are meant to be heard together.
    sounds: list[av.AudioStream]
    video: av.VideoStream | None

    @property
    def kind(self) -> str:
        return "video" if self.video else "sound"

    @property
    def streams(self) -> list[av.AudioStream | av.VideoStream]:
        return [self.video, *self.sounds] if self.video else [*self.sounds]

    def packets(self) -> Iterator["av.Packet[Any]"]:
        with decoding():
            yield from self.container.demux(self.streams)


@dataclass(frozen=True)
class Survey:
    kind: str
    start: float
    duration: float
    # When the last packet of sound begins.
    last_sound: float
    # FFmpeg filters that turn the video upright.
    turns: list[str]
    # Trimming without encoding again leaves what was cut in the file, marked to be skipped.
    has_cut_frames: bool
    has_cut_sound: bool
    copies_sound: bool
    copies_video: bool

    @property
    def is_trimmed(self) -> bool:
        return self.has_cut_frames or self.has_cut_sound


@dataclass
class _Scan:
    """What reading every packet has shown. Times are in seconds."""

    start: float
    end: float
    end_of_sound: float
    key_frames: KeyFrames
    first_frame: av.VideoFrame | None = None
    last_sound: float = 0
    cut_frames: int = 0
    cut_samples: float = 0


def open_recording(file: IO[bytes], format: str, limits: Limits) -> Recording:
    """Pick the sound and one video stream. Cover art, subtitles and location tracks stay behind."""
    file.seek(0)
    # Decoders refuse a frame far past the limit, whatever size the header claimed.
    guard = {"max_pixels": str(min(2 * limits.video_megapixels * MEGA, 2**31 - 1))}
    with decoding():
        container = av.open(file, "r", format=format, options=guard, **LENIENT_TAGS)
    videos = [
        stream
        for stream in container.streams.video
        if not stream.disposition & Disposition.attached_pic
    ]
    recording = Recording(container, _choose_sounds(container), next(iter(videos), None))
    if not recording.streams or (recording.video and not recording.video.codec_context):
        container.close()
        raise DamagedError("neither sound nor video in a known codec")
    if recording.video:
        recording.video.codec_context.options = guard
    return recording


def _choose_sounds(container: InputContainer) -> list[av.AudioStream]:
    """The main track and those recorded beside it, as a screen recorder's microphone is.

    A track in another language or codec, in surround or with a commentary is an alternative.
    """
    sounds = [stream for stream in container.streams.audio if stream.codec_context]
    if not sounds:
        return []
    main, *others = sorted(sounds, key=lambda stream: not stream.disposition & Disposition.default)
    beside = [
        stream
        for stream in others
        if (stream.language, stream.codec_context.name) == (main.language, main.codec_context.name)
        and all(track.codec_context.layout.nb_channels <= 2 for track in (main, stream))
        and not stream.disposition & ALTERNATIVE_SOUND
    ]
    return [main, *beside][:MOST_SOUND_TRACKS]


def survey(recording: Recording, size: int, limits: Limits) -> Survey:
    """Check the limits against the packets themselves, since a header may be absent or lie."""
    kind, video, sounds = recording.kind, recording.video, recording.sounds
    enforce("bytes", size / MEGA, limits.megabytes(kind))
    if video:
        decoder = video.codec_context
        enforce("pixels", decoder.width * decoder.height / MEGA, limits.video_megapixels)
    scan = _scan(recording, limits.minutes(kind))
    frame, duration = scan.first_frame, scan.end - scan.start

    # Only these containers state their length; the others' is a guess.
    container = recording.container
    states_length = container.format.name.startswith(("mov", "matroska"))
    stated = (container.duration or 0) / av.time_base if states_length else 0
    if scan.end < 0.9 * stated - 0.5:
        raise DamagedError("cut short")
    has_cut_frames, has_cut_sound = scan.cut_frames > 0, scan.cut_samples > PRIMING_SAMPLES
    if (has_cut_frames or has_cut_sound) and stated:
        duration = min(duration, stated)  # The last packet of sound may reach past the cut.

    turns = _turns(frame) if frame else []
    copies_video = not (video and frame) or (
        video.codec_context.name == "h264"
        and frame.format.name == "yuv420p"
        and video.sample_aspect_ratio in {None, 0, 1}
        and scan.key_frames.are_plain
        and not (turns or frame.interlaced_frame or has_cut_frames)
        and frame.width * frame.height <= COPIED_PIXELS
        and size * 8 <= COPIED_BITS_A_SECOND * max(duration, 1)
    )
    copies_sound = not sounds or (
        len(sounds) == 1
        and sounds[0].codec_context.codec.canonical_name in PLAYABLE_SOUND[kind]
        and sounds[0].codec_context.layout.nb_channels <= 2
        and not (has_cut_frames or has_cut_sound)
    )
    return Survey(
        kind=kind,
        start=scan.start,
        duration=duration,
        last_sound=scan.last_sound - scan.start,
        turns=turns,
        has_cut_frames=has_cut_frames,
        has_cut_sound=has_cut_sound,
        copies_sound=copies_sound,
        copies_video=copies_video,
    )


def _scan(recording: Recording, minutes: int) -> _Scan:
    """Read every packet, and decode a frame of the video and of the main sound."""
    video, sound = recording.video, next(iter(recording.sounds), None)
    start = max(0, recording.container.start_time or 0) / av.time_base
    scan = _Scan(start, start, start, KeyFrames(video.codec_context.extradata if video else None))
    undecoded = {stream.index for stream in (video, sound) if stream}
    tracks = max(1, len(recording.sounds))
    for count, packet in enumerate(recording.packets()):
        enforce("frames", count, minutes * 60 * MOST_PACKETS_A_SECOND * tracks)
        _note(scan, packet, sound)
        enforce("duration", int(scan.end - start) / 60, minutes)
        if packet.stream.index in undecoded and (frames := decode(packet)):
            undecoded.remove(packet.stream.index)
            if isinstance(frames[0], av.VideoFrame):
                scan.first_frame = frames[0]
    if undecoded:
        raise DamagedError("a stream has no frame")
    return scan


def _note(scan: _Scan, packet: "av.Packet[Any]", sound: av.AudioStream | None) -> None:
    if packet.stream.type == "video":
        scan.cut_frames += packet.is_discard
        if packet.is_keyframe:
            scan.key_frames.check(bytes(packet))
    if packet.pts is None or not packet.time_base:
        return
    tick = packet.time_base.numerator / packet.time_base.denominator
    length = (packet.duration or 0) * tick
    if sound and packet.stream.index == sound.index:
        if packet.is_discard:
            scan.cut_samples += round(length * sound.codec_context.sample_rate)
        else:
            # Timestamps start again in each part of a chained Ogg file, so lengths are added up.
            scan.end_of_sound += length
            scan.last_sound = packet.pts * tick
    if not packet.is_discard:
        scan.end = max(scan.end, packet.pts * tick + length, scan.end_of_sound)


@decoding()
def decode(packet: "av.Packet[Any]") -> list[av.AudioFrame | av.VideoFrame]:
    """Skip a damaged packet, as players do."""
    try:
        return list(packet.decode())
    except av.InvalidDataError:
        return []


def _turns(frame: av.VideoFrame) -> list[str]:
    """The display matrix shows the point (x, y) at (ax + cy, bx + dy)."""
    matrix = frame.side_data.get("DISPLAYMATRIX")
    if matrix is None:
        return []
    a, b, _, c, d = struct.unpack_from("=5i", bytes(matrix))
    turns = {"transpose": abs(b) > abs(a), "hflip": a + c < 0, "vflip": b + d < 0}
    return [name for name, needed in turns.items() if needed]
