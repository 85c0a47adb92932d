"""Find out what a sound or video file holds, and whether browsers can play it as it is."""

import struct
from dataclasses import dataclass
from typing import IO, Any

import av
from av.container import InputContainer
from av.stream import Disposition

from content.media.limits import MEGA, Limits, enforce

# Above slow motion's 240 frames a second. This bounds files whose clock stands still.
MOST_PACKETS_A_SECOND = 300
# A video larger or denser than this is converted so that it streams to a phone.
COPIED_PIXELS = 1920 * 1088
COPIED_BITS_A_SECOND = 8 * MEGA
PLAYABLE_SOUND = {"sound": {"mp3", "aac"}, "video": {"aac"}}


@dataclass
class Recording:
    container: InputContainer
    sound: av.AudioStream | None
    video: av.VideoStream | None

    @property
    def kind(self) -> str:
        return "video" if self.video else "sound"

    @property
    def streams(self) -> list[av.AudioStream | av.VideoStream]:
        return [stream for stream in (self.video, self.sound) if stream]


@dataclass(frozen=True)
class Survey:
    kind: str
    start: float
    duration: float
    # FFmpeg filters that turn the video upright.
    turns: list[str]
    copies_sound: bool
    copies_video: bool


def open_recording(file: IO[bytes], format: str, limits: Limits) -> Recording:
    """Pick one sound and one video stream. Cover art, subtitles and location tracks stay behind."""
    file.seek(0)
    # Decoders refuse a frame far past the limit, whatever size the header claimed.
    guard = {"max_pixels": str(min(2 * limits.video_megapixels * MEGA, 2**31 - 1))}
    container = av.open(file, "r", format=format, options=guard, metadata_errors="ignore")
    sounds = [stream for stream in container.streams.audio if stream.codec_context]
    videos = [
        stream
        for stream in container.streams.video
        if not stream.disposition & Disposition.attached_pic
    ]
    recording = Recording(container, next(iter(sounds), None), next(iter(videos), None))
    if recording.video:
        recording.video.codec_context.options = guard
    return recording


def survey(recording: Recording, size: int, limits: Limits) -> Survey:
    """Check the limits against the packets themselves, since a header may be absent or lie."""
    kind, video, sound = recording.kind, recording.video, recording.sound
    if not recording.streams:
        raise ValueError("neither sound nor video")
    enforce("bytes", size / MEGA, limits.megabytes(kind))
    if video:
        enforce("pixels", video.width * video.height / MEGA, limits.video_megapixels)
    start, duration, frame = _read_through(recording, limits.minutes(kind))

    turns = _turns(frame) if frame else []
    copies_video = not (video and frame) or (
        video.codec_context.name == "h264"
        and frame.format.name == "yuv420p"
        and video.sample_aspect_ratio in {None, 0, 1}
        and not (turns or frame.interlaced_frame)
        and frame.width * frame.height <= COPIED_PIXELS
        and size * 8 <= COPIED_BITS_A_SECOND * max(duration, 1)
    )
    copies_sound = not sound or (
        sound.codec_context.codec.canonical_name in PLAYABLE_SOUND[kind]
        and sound.codec_context.layout.nb_channels <= 2
    )
    return Survey(kind, start, duration, turns, copies_sound, copies_video)


def _read_through(recording: Recording, minutes: int) -> tuple[float, float, av.VideoFrame | None]:
    """Return start, duration and first video frame, having decoded a frame of each stream."""
    container = recording.container
    start = max(0, container.start_time or 0) / av.time_base
    # Timestamps start again in each part of a chained Ogg file, so the sound is added up as well.
    end = end_of_sound = start
    undecoded = {stream.index for stream in recording.streams}
    most_packets = minutes * 60 * MOST_PACKETS_A_SECOND
    first_frame = None
    for count, packet in enumerate(container.demux(recording.streams)):
        enforce("frames", count, most_packets)
        if packet.pts is not None and packet.time_base:
            tick = packet.time_base.numerator / packet.time_base.denominator
            length = (packet.duration or 0) * tick
            end_of_sound += length * (packet.stream.type == "audio")
            end = max(end, packet.pts * tick + length, end_of_sound)
            enforce("duration", int(end - start) / 60, minutes)
        if packet.stream.index in undecoded and (frames := decode(packet)):
            undecoded.remove(packet.stream.index)
            if isinstance(frames[0], av.VideoFrame):
                first_frame = frames[0]

    # Only these containers state their length; the others' is a guess.
    states_length = container.format.name.startswith(("mov", "matroska"))
    stated = (container.duration or 0) / av.time_base if states_length else 0
    if undecoded or end < 0.9 * stated - 0.5:
        raise ValueError("empty or cut short")
    return start, end - start, first_frame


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
