"""Rewrite sound and video into a fresh file that every browser plays and that holds no tags."""

from io import SEEK_END
from typing import IO

import av
from av.container import OutputContainer
from django.core.files.temp import NamedTemporaryFile
from PIL import Image, ImageStat

from content.media import stills
from content.media.limits import Limits
from content.media.processed import SCRATCH_PREFIX, Copy, Processed
from content.media.recordings import Recording, Survey, open_recording, survey
from content.media.tracks import CopiedTrack, SoundTrack, VideoTrack

# The index goes first, so that playing and seeking start before the file has arrived.
MP4 = ("mp4", {"movflags": "+faststart", "fflags": "+bitexact"})
MUXERS = {"mp4": MP4, "m4a": MP4, "mp3": ("mp3", {"id3v2_version": "0", "fflags": "+bitexact"})}
# Videos often fade in, so the poster is the most detailed of the frames at these shares of it.
POSTER_MOMENTS = (0.1, 0.35, 0.6)

Track = CopiedTrack | SoundTrack | VideoTrack


def process_recording(file: IO[bytes], format: str, limits: Limits, convert_now: bool) -> Processed:
    size = file.seek(0, SEEK_END)
    recording = open_recording(file, format, limits)
    with recording.container:
        found = survey(recording, size, limits)
    if not (convert_now or (found.copies_sound and found.copies_video)):
        return Processed.for_worker(found.kind, file)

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
        for packet in recording.container.demux(recording.streams):
            if packet.pts is not None and packet.time_base:
                lead_in = round(found.start / packet.time_base)
                packet.pts -= lead_in
                packet.dts = None if packet.dts is None else packet.dts - lead_in
            for written in tracks[packet.stream.index].carry(packet):
                output.mux(written)
    return Copy(suffix, content)


def _lay_tracks(recording: Recording, found: Survey, output: OutputContainer) -> dict[int, Track]:
    tracks: dict[int, Track] = {}
    if video := recording.video:
        tracks[video.index] = (
            CopiedTrack(video, output)
            if found.copies_video
            else VideoTrack(video, output, found.turns)
        )
    if sound := recording.sound:
        tracks[sound.index] = (
            CopiedTrack(sound, output)
            if found.copies_sound
            else SoundTrack(sound, output, "aac" if video else "libmp3lame", found.duration)
        )
    return tracks


def _choose_poster(content: IO[bytes], duration: float) -> Image.Image:
    candidates: list[Image.Image] = []
    with av.open(content.name, "r", format="mov") as container:
        for share in POSTER_MOMENTS:
            container.seek(int(duration * share * av.time_base))
            # Decoding up to the very moment could take seconds, so stop soon after the key frame.
            frames = container.decode(video=0)
            chosen = next(frames)
            for _, chosen in zip(range(15), frames, strict=False):
                if chosen.time >= duration * share:
                    break
            candidates.append(chosen.to_image())
    return max(candidates, key=lambda still: ImageStat.Stat(still.convert("L")).stddev[0])
