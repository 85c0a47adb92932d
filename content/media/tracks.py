"""Carry one stream into the served file, either as it is or through an encoder."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any, TypeAlias

import av
from av.bitstream import BitStreamFilterContext
from av.container import OutputContainer
from av.filter import Graph
from av.video.frame import PictureType

from content.media.recordings import decode

VIDEO_PIXELS = 1280 * 720
VIDEO_LONGEST_SIDE = 1920
X264 = {"preset": "veryfast", "crf": "23", "maxrate": "4M", "bufsize": "8M"}
# As numbered by ITU-T H.273.
BT709, PQ, HLG = 1, 16, 18
SOUND_RATE = 44_100
SOUND_BITS_A_CHANNEL = 80_000

Packets: TypeAlias = "Iterator[av.Packet[Any]]"


class CopiedTrack:
    def __init__(self, source: av.AudioStream | av.VideoStream, output: OutputContainer) -> None:
        self.stream = output.add_stream_from_template(source)
        # H.264's SEI units are where some cameras write their place and serial number.
        cleaner = "filter_units=remove_types=6" if source.type == "video" else "null"
        # The filter changes how units are framed, and tells the new stream's header so.
        self.cleaner = BitStreamFilterContext(cleaner, source, self.stream)

    def carry(self, packet: "av.Packet[Any]") -> Packets:
        if packet.size:
            time_base = packet.time_base
            for cleaned in self.cleaner.filter(packet):
                cleaned.stream, cleaned.time_base = self.stream, time_base
                yield cleaned


class SoundTrack:
    def __init__(
        self, source: av.AudioStream, output: OutputContainer, codec: str, duration: float
    ) -> None:
        self.seconds_left = 2 * duration + 5
        channels = min(source.codec_context.layout.nb_channels, 2)
        self.stream: Any = output.add_stream(
            codec,
            rate=SOUND_RATE,
            layout="mono" if channels == 1 else "stereo",
            bit_rate=SOUND_BITS_A_CHANNEL * channels,
        )

    def carry(self, packet: "av.Packet[Any]") -> Packets:
        for frame in decode(packet):
            assert isinstance(frame, av.AudioFrame)
            self.seconds_left -= frame.samples / frame.sample_rate
            if self.seconds_left < 0:
                raise ValueError("far more sound than its timestamps admit")
            yield from self.stream.encode(frame)
        if not packet.size:
            yield from self.stream.encode(None)


class VideoTrack:
    """Upright H.264 with square pixels, a steady frame rate and ordinary colours."""

    def __init__(self, source: av.VideoStream, output: OutputContainer, turns: list[str]) -> None:
        rate = source.guessed_rate
        rate = rate if rate and 10 <= rate <= 60 else Fraction(30)
        width, height = _fit(source)
        scale = f"{width}:{height}:out_color_matrix=bt709:out_range=tv"
        if source.codec_context.color_trc in {PQ, HLG}:
            scale += ":out_primaries=bt709:out_transfer=bt709:intent=perceptual"

        self.graph = graph = Graph()
        graph.link_nodes(
            graph.add_buffer(template=source),
            graph.add("fps", f"{rate}:eof_action=pass"),
            graph.add("scale", scale),
            graph.add("format", "yuv420p"),
            *(graph.add(turn) for turn in turns),
            graph.add("buffersink"),
        ).configure()

        self.stream = output.add_stream("libx264", rate=rate, options=X264)
        encoder = self.stream.codec_context
        encoder.width, encoder.height = (height, width) if "transpose" in turns else (width, height)
        encoder.pix_fmt = "yuv420p"
        encoder.colorspace = encoder.color_primaries = encoder.color_trc = BT709
        source.codec_context.thread_type = encoder.thread_type = "AUTO"

    def carry(self, packet: "av.Packet[Any]") -> Packets:
        for frame in decode(packet):
            self.graph.push(frame)
            yield from self._encode_ready_frames()
        if not packet.size:
            self.graph.push(None)
            yield from self._encode_ready_frames()
            yield from self.stream.encode(None)

    def _encode_ready_frames(self) -> Packets:
        while True:
            try:
                frame = self.graph.vpull()
            except (av.BlockingIOError, av.EOFError):
                return
            frame.pict_type = PictureType.NONE  # Or the encoder copies the source's key frames.
            yield from self.stream.encode(frame)


def _fit(source: av.VideoStream) -> tuple[int, int]:
    width, height = source.width * float(source.sample_aspect_ratio or 1), source.height
    share = min(
        1, (VIDEO_PIXELS / (width * height)) ** 0.5, VIDEO_LONGEST_SIDE / max(width, height)
    )
    # H.264 wants even sides.
    return max(2, round(width * share / 2) * 2), max(2, round(height * share / 2) * 2)
