"""Carry one stream into the served file, either as it is or through an encoder."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from typing import Any, TypeAlias

import av
from av.bitstream import BitStreamFilterContext
from av.container import OutputContainer
from av.filter import Graph
from av.video.frame import PictureType

from content.media.errors import DamagedError, decoding
from content.media.hdr import BT709, HLG, PQ
from content.media.recordings import decode

VIDEO_PIXELS = 1280 * 720
VIDEO_LONGEST_SIDE = 1920
X264 = {"preset": "veryfast", "crf": "23", "maxrate": "4M", "bufsize": "8M"}
TIME_ERROR = 0.001  # In seconds.
SOUND_RATE = 44_100
SOUND_BITS_A_CHANNEL = 80_000

Packets: TypeAlias = "Iterator[av.Packet[Any]]"


class CopiedTrack:
    def __init__(self, source: av.AudioStream | av.VideoStream, output: OutputContainer) -> None:
        self.stream = output.add_stream_from_template(source)
        # H.264's SEI units are where some cameras write their place and serial number.
        cleaner = "filter_units=remove_types=6" if source.type == "video" else "null"
        # The filter changes how units are framed, and tells the new stream's header so.
        with decoding():
            self.cleaner = BitStreamFilterContext(cleaner, source, self.stream)

    def carry(self, packet: "av.Packet[Any]") -> Packets:
        if packet.size:
            time_base = packet.time_base
            with decoding():
                packets = self.cleaner.filter(packet)
            for cleaned in packets:
                cleaned.stream, cleaned.time_base = self.stream, time_base
                yield cleaned


class SoundTrack:
    def __init__(
        self, sources: list[av.AudioStream], output: OutputContainer, codec: str, duration: float
    ) -> None:
        self.seconds_left = (2 * duration + 5) * len(sources)
        channels = min(max(source.codec_context.layout.nb_channels for source in sources), 2)
        self.stream: Any = output.add_stream(
            codec,
            rate=SOUND_RATE,
            layout="mono" if channels == 1 else "stereo",
            bit_rate=SOUND_BITS_A_CHANNEL * channels,
        )

    def carry(self, packet: "av.Packet[Any]") -> Packets:
        for frame in self._decode(packet):
            yield from self.stream.encode(frame)
        if not packet.size:
            yield from self.stream.encode(None)

    def _decode(self, packet: "av.Packet[Any]") -> Iterator[av.AudioFrame]:
        for frame in decode(packet):
            assert isinstance(frame, av.AudioFrame)
            self.seconds_left -= frame.samples / frame.sample_rate
            if self.seconds_left < 0:
                raise DamagedError("far more sound than its timestamps admit")
            yield frame


class MixedTrack(SoundTrack):
    """One or more sound streams as one, ending exactly at `duration`."""

    def __init__(
        self, sources: list[av.AudioStream], output: OutputContainer, codec: str, duration: float
    ) -> None:
        super().__init__(sources, output, codec, duration)
        self.graph = graph = Graph()
        mixer = graph.add("amix", f"inputs={len(sources)}:normalize=0")
        self.inputs = {source.index: graph.add_abuffer(template=source) for source in sources}
        layout = self.stream.codec_context.layout.name
        for number, buffer in enumerate(self.inputs.values()):
            # The mixer ignores timestamps, so a late start or a gap is filled with silence.
            aligner = graph.add("aresample", f"{SOUND_RATE}:ochl={layout}:async=1:first_pts=0")
            buffer.link_to(aligner)
            aligner.link_to(mixer, 0, number)
        graph.link_nodes(
            mixer,
            graph.add("atrim", f"end={duration:.6f}"),
            graph.add("alimiter", "level=0:latency=1"),
            graph.add("abuffersink"),
        ).configure()

    def carry(self, packet: "av.Packet[Any]") -> Packets:
        buffer = self.inputs[packet.stream.index]
        frames: list[av.AudioFrame | None] = [*self._decode(packet)]
        if not packet.size:
            frames.append(None)
            del self.inputs[packet.stream.index]
        for frame in frames:
            with suppress(av.EOFError):  # Past the end, the graph takes no more.
                buffer.push(frame)
            for mixed in _ready_frames(self.graph):
                yield from self.stream.encode(mixed)
        if not self.inputs:
            yield from self.stream.encode(None)


class VideoTrack:
    """Upright H.264 with square pixels, a steady frame rate and ordinary colours."""

    def __init__(
        self, source: av.VideoStream, output: OutputContainer, turns: list[str], end: float
    ) -> None:
        self.source, self.turns, self.end = source, turns, end
        rate = source.guessed_rate
        self.rate = rate if rate and 10 <= rate <= 60 else Fraction(30)
        self.width, self.height = size = _fit(source)
        self.graph: Graph | None = None
        self.source_size = (0, 0)
        self.last_pts = -1

        self.stream = output.add_stream("libx264", rate=self.rate, options=X264)
        encoder = self.stream.codec_context
        encoder.width, encoder.height = size[::-1] if "transpose" in turns else size
        encoder.pix_fmt = "yuv420p"
        encoder.colorspace = encoder.color_primaries = encoder.color_trc = BT709
        source.codec_context.thread_type = encoder.thread_type = "AUTO"

    def carry(self, packet: "av.Packet[Any]") -> Packets:
        for frame in decode(packet):
            assert isinstance(frame, av.VideoFrame)
            if frame.pts is not None and frame.time > self.end - TIME_ERROR:
                continue
            if (frame.width, frame.height) != self.source_size:
                yield from self._encode(None)
                self.graph, self.source_size = self._graph_for(frame), (frame.width, frame.height)
            yield from self._encode(frame)
        if not packet.size:
            yield from self._encode(None)
            yield from self.stream.encode(None)

    def _graph_for(self, frame: av.VideoFrame) -> Graph:
        """If the phone was turned while it recorded, the frames of the other shape get bars."""
        width, height = self.width, self.height
        if self.graph:
            wide = frame.width * float(self.source.sample_aspect_ratio or 1)
            share = min(width / wide, height / frame.height)
            width, height = _even(wide * share), _even(frame.height * share)
        scale = f"{width}:{height}:out_color_matrix=bt709:out_range=tv"
        if self.source.codec_context.color_trc in {PQ, HLG}:
            scale += ":out_primaries=bt709:out_transfer=bt709:intent=perceptual"
        graph = Graph()
        graph.link_nodes(
            graph.add_buffer(
                width=frame.width,
                height=frame.height,
                format=frame.format,
                time_base=self.source.time_base,
            ),
            graph.add("fps", f"{self.rate}:eof_action=pass"),
            graph.add("scale", scale),
            graph.add("format", "yuv420p"),
            graph.add("pad", f"{self.width}:{self.height}:-1:-1"),
            *(graph.add(turn) for turn in self.turns),
            graph.add("buffersink"),
        ).configure()
        return graph

    def _encode(self, frame: av.VideoFrame | None) -> Packets:
        """None flushes the graph."""
        if not self.graph:
            return
        self.graph.push(frame)
        for ready in _ready_frames(self.graph):
            if ready.pts > self.last_pts:  # Two graphs may both fill the moment between them.
                self.last_pts = ready.pts
                ready.pict_type = PictureType.NONE  # Or the encoder copies the source's key frames.
                yield from self.stream.encode(ready)


def _ready_frames(graph: Graph) -> Iterator[Any]:
    with suppress(av.BlockingIOError, av.EOFError):
        while True:
            yield graph.pull()


def _fit(source: av.VideoStream) -> tuple[int, int]:
    decoder = source.codec_context
    width, height = decoder.width * float(source.sample_aspect_ratio or 1), decoder.height
    share = min(
        1, (VIDEO_PIXELS / (width * height)) ** 0.5, VIDEO_LONGEST_SIDE / max(width, height)
    )
    return _even(width * share), _even(height * share)


def _even(side: float) -> int:
    """H.264 wants even sides."""
    return max(2, round(side / 2) * 2)
