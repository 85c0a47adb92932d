"""Build small media files, and read the served copies back."""

import struct
import zlib
from io import BytesIO

import av
import numpy as np
from PIL import Image

from content.media.intake import process
from content.media.limits import Limits

LOCATION = "+37.9838+023.7275/"
RED, GREEN, BLUE = (220, 30, 30), (30, 200, 30), (30, 30, 220)


def saved(picture, format, **options):
    content = BytesIO()
    picture.save(content, format, **options)
    return content.getvalue()


def photo(colour=RED, size=(64, 48), format="JPEG", **options):
    return saved(Image.new("RGB", size, colour), format, **options)


def animation(format="GIF", **options):
    first, *others = [Image.new("RGB", (40, 30), colour) for colour in (RED, GREEN, BLUE)]
    return saved(first, format, save_all=True, append_images=others, **options)


def blank_png(width, height):
    """Megapixels in a few kilobytes, without ever holding them in memory."""

    def chunk(name, body):
        checksum = struct.pack(">I", zlib.crc32(name + body))
        return struct.pack(">I", len(body)) + name + body + checksum

    packer, row = zlib.compressobj(1), bytes(1 + (width + 7) // 8)
    rows = b"".join(packer.compress(row) for _ in range(height)) + packer.flush()
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 1, 0, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", rows) + chunk(b"IEND", b"")


def gif_of_dots(frames, side=1):
    header = b"GIF89a" + struct.pack("<HHBBB", 1, 1, 0x80, 0, 0) + bytes(6)
    frame = b"," + struct.pack("<4HB", 0, 0, side, side, 0) + b"\x02\x02\x44\x01\x00"
    return header + frame * frames + b";"


def tone(seconds, rate=44_100, layout="mono"):
    wave = 0.5 * np.sin(2 * np.pi * 440 * np.arange(int(seconds * rate)) / rate)
    channels = np.tile(wave.astype("float32"), (av.AudioLayout(layout).nb_channels, 1))
    frame = av.AudioFrame.from_ndarray(channels, format="fltp", layout=layout)
    frame.sample_rate, frame.pts = rate, 0
    return frame


def sound(codec="pcm_s16le", format="wav", seconds=1, rate=48_000, layout="mono"):
    content = BytesIO()
    with av.open(content, "w", format=format) as output:
        output.metadata.update(comment=LOCATION)
        stream = output.add_stream(codec, rate=rate, layout=layout)
        output.mux(stream.encode(tone(seconds, rate, layout)) + stream.encode(None))
    return content.getvalue()


def video(
    codec="libx264",
    format="mp4",
    *,
    size=(96, 64),
    pixels="yuv420p",
    frames=12,
    rate=12,
    start=0,
    rotation=0,
    mirrored=False,
    hdr=False,
    sound_codec="aac",
    muxing=None,
    picture=None,
):
    """A blue field whose top left corner is red, tagged with a location as phones do."""
    if picture is None:
        picture = Image.new("RGB", size, BLUE)
        picture.paste(RED, (0, 0, size[0] // 2, size[1] // 2))
    content = BytesIO()
    with av.open(content, "w", format=format, container_options=muxing or {}) as output:
        output.metadata.update(location=LOCATION, comment=LOCATION)
        options = {"x265-params": "log-level=none:pools=none"} if codec == "libx265" else {}
        stream = output.add_stream(codec, rate=rate, options=options)
        context = stream.codec_context
        context.width, context.height, context.pix_fmt = *size, pixels
        stream.metadata.update(handler_name=LOCATION)
        if rotation or mirrored:
            stream.set_display_rotation(rotation, hflip=mirrored)
        if hdr:
            context.color_primaries, context.color_trc, context.colorspace = 9, 18, 9
        if sound_codec:
            track = output.add_stream(sound_codec, rate=48_000, layout="mono")
            output.mux(track.encode(tone(frames / rate, 48_000)) + track.encode(None))
        for number in range(frames):
            frame = av.VideoFrame.from_image(picture)
            frame.pts = start * rate + number
            output.mux(stream.encode(frame))
        output.mux(stream.encode(None))
    return content.getvalue()


def converted(content, **limits):
    return process(BytesIO(content), Limits(**limits), convert_now=True)


def served(processed, field="media_file"):
    content = processed.copies[field].content
    content.seek(0)
    return content.read()


def shown(processed, field="media_file"):
    return Image.open(BytesIO(served(processed, field)))


def played(processed):
    return av.open(BytesIO(served(processed)))


def is_near(colour, expected, tolerance=20):
    return np.abs(np.subtract(colour, expected)).max() <= tolerance
