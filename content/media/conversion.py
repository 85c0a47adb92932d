"""Rewrite sound and video into a fresh file that every browser plays and that holds no tags."""

from dataclasses import replace
from io import SEEK_END
from itertools import islice
from math import inf
from typing import IO

import av
from av.container import OutputContainer
from django.core.files.temp import NamedTemporaryFile
from PIL import Image

from content.media import colours, stills
from content.media.errors import DamagedError, decoding
from content.media.limits import Limits
from content.media.processed import SCRATCH_PREFIX, Copy, Processed
from content.media.recordings import Recording, Survey, open_recording, survey
from content.media.tracks import CopiedTrack, MixedTrack, SoundTrack, VideoTrack

# The index goes first, so that playing and seeking start before the file has arrived.
MP4 = ("mp4", {"movflags": "+faststart", "fflags": "+bitexact"})
MUXERS = {"mp4": MP4, "m4a": MP4, "mp3": ("mp3", {"id3v2_version": "0", "fflags": "+bitexact"})}
# Videos often fade in, so the poster is the most detailed of the frames at these shares of it.
POSTER_MOMENTS = (0.1, 0.35, 0.6)
# Sound and video that were cut at the same moment end within this many seconds of each other.
SAME_END = 0.2

Track = CopiedTrack | SoundTrack | VideoTrack


def process_recording(file: IO[bytes], format: str, limits: Limits, convert_now: bool) -> Processed:
    found = _survey(file, format, limits)
    if not (convert_now or (found.copies_sound and found.copies_video)):
        return Processed.for_worker(found.kind, file)
    return _convert(file, format, limits, found)


def without_cut_parts(served: IO[bytes], limits: Limits) -> Processed | None:
    """Convert a file stored by version 0.1.0 again if it still holds parts that were cut.

    That version kept the marks of a cut opening, but not of a cut ending. It left out the
    ending's sound, though, so a video that is known to be trimmed ends where its sound does.
    """
    found = _survey(served, "mov", limits)
    if not found.is_trimmed:
        return None
    if 0 < found.last_sound < found.duration - SAME_END:
        found = replace(found, duration=found.last_sound, copies_video=False)
    return _convert(served, "mov", limits, found)


def _survey(file: IO[bytes], format: str, limits: Limits) -> Survey:
    size = file.seek(0, SEEK_END)
    recording = open_recording(file, format, limits)
    with recording.container:
        return survey(recording, size, limits)


def _convert(file: IO[bytes], format: str, limits: Limits, found: Survey) -> Processed:
    recording = open_recording(file, format, limits)
    with recording.container:
        copy = _rewrite(recording, found)
    processed = Processed(found.kind, {"media_file": copy})
    if found.kind == "video":
        poster = _choose_poster(copy.content, found.duration)
        copies = processed.copies | {"poster_file": stills.encode(poster)}
        processed = stills.with_thumbnail("video", poster, copies)
    processed.duration = found.duration
    return processed


def _rewrite(recording: Recording, found: Survey) -> Copy:
    if recording.video:
        suffix = "mp4"
    elif found.copies_sound and recording.streams[0].codec_context.name == "aac":
        suffix = "m4a"
    else:
        suffix = "mp3"
    muxer, options = MUXERS[suffix]
    # FFmpeg reopens the file by name to move the index.
    content = NamedTemporaryFile(prefix=SCRATCH_PREFIX)
    with av.open(content.name, "w", format=muxer, container_options=options) as output:
        tracks = _lay_tracks(recording, found, output)
        for packet in recording.packets():
            if packet.pts is not None and packet.time_base:
                lead_in = round(found.start / packet.time_base)
                packet.pts -= lead_in
                packet.dts = None if packet.dts is None else packet.dts - lead_in
            for written in tracks[packet.stream.index].carry(packet):
                with decoding():  # The muxer refuses timestamps that run backwards.
                    output.mux(written)
    return Copy(suffix, content)


def _lay_tracks(recording: Recording, found: Survey, output: OutputContainer) -> dict[int, Track]:
    tracks: dict[int, Track] = {}
    if video := recording.video:
        tracks[video.index] = (
            CopiedTrack(video, output)
            if found.copies_video
            else VideoTrack(video, output, found.turns, found.duration if found.is_trimmed else inf)
        )
    if sounds := recording.sounds:
        encoded = MixedTrack if len(sounds) > 1 or found.is_trimmed else SoundTrack
        track = (
            CopiedTrack(sounds[0], output)
            if found.copies_sound
            else encoded(sounds, output, "aac" if video else "libmp3lame", found.duration)
        )
        tracks |= {sound.index: track for sound in sounds}
    return tracks


def _choose_poster(content: IO[bytes], duration: float) -> Image.Image:
    candidates: list[Image.Image] = []
    with decoding(), av.open(content.name, "r", format="mov") as container:
        for share in POSTER_MOMENTS:
            container.seek(int(duration * share * av.time_base))
            # Decoding up to the very moment could take seconds, so stop soon after the key frame.
            chosen = None
            for chosen in islice(container.decode(video=0), 16):
                if chosen.time >= duration * share:
                    break
            if chosen:
                candidates.append(chosen.to_image())
    if not candidates:
        raise DamagedError("no frame can be shown")
    return max(candidates, key=colours.contrast)
