"""Converts HDR and wide-gamut pictures to sRGB when code points (CICP) describe their colours."""

import re
from functools import lru_cache
from typing import IO, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

# As numbered by ITU-T H.273.
BT709, BT2020, DISPLAY_P3 = 1, 9, 12
PQ, HLG = 16, 18
TO_BT709 = {
    BT2020: [[1.6605, -0.5876, -0.0728], [-0.1246, 1.1329, -0.0083], [-0.0182, -0.1006, 1.1187]],
    DISPLAY_P3: [[1.2249, -0.2249, 0], [-0.0421, 1.0421, 0], [-0.0196, -0.0786, 1.0983]],
}
WHITE_NITS = 203  # ITU-R BT.2408's reference white.
# Light above this share of white is compressed, so that highlights keep some detail.
KNEE = 0.75
TABLE_SIDE = 52
HEAD_BYTES = 64 * 1024
IN_HEAD = {
    "AVIF": re.compile(rb"colrnclx\0(.)\0(.)", re.DOTALL),
    "PNG": re.compile(rb"\0\0\0\x04cICP(.)(.)", re.DOTALL),
}
IN_ICC_PROFILE = re.compile(rb"cicp\0\0\0\0(.)(.)", re.DOTALL)

Light = NDArray[np.floating[Any]]


class ColourSpace(NamedTuple):
    primaries: int
    transfer: int


def colour_space_to_convert(source: Image.Image, file: IO[bytes]) -> ColourSpace | None:
    """None if the picture is sRGB, or its ICC profile describes it well enough."""
    profile = source.info.get("icc_profile")
    if nclx := source.info.get("nclx_profile"):
        space = ColourSpace(nclx["color_primaries"], nclx["transfer_characteristics"])
    elif found := IN_ICC_PROFILE.search(profile or b"") or _search_head(source, file):
        space = ColourSpace(*map(ord, found.groups()))
    else:
        return None
    needs_it = space.transfer in {PQ, HLG} or (space.primaries in TO_BT709 and not profile)
    return space if needs_it else None


def _search_head(source: Image.Image, file: IO[bytes]) -> re.Match[bytes] | None:
    """Pillow does not pass these formats' code points on."""
    pattern = IN_HEAD.get(source.format or "")
    # In an AVIF with a profile, the code points may be those of its gain map.
    if not pattern or (source.format == "AVIF" and source.info.get("icc_profile")):
        return None
    position = file.tell()
    file.seek(0)
    head = file.read(HEAD_BYTES)
    file.seek(position)
    return pattern.search(head)


def to_srgb(picture: Image.Image, space: ColourSpace) -> Image.Image:
    return picture.convert("RGB").filter(_lookup_table(space))


@lru_cache(maxsize=2)
def _lookup_table(space: ColourSpace) -> ImageFilter.Color3DLUT:
    levels = np.linspace(0, 1, TABLE_SIDE)
    blue, green, red = np.meshgrid(levels, levels, levels, indexing="ij")
    light = _to_light(np.stack([red, green, blue], axis=-1), space.transfer)
    light = (light @ np.array(TO_BT709.get(space.primaries, np.eye(3))).T).clip(0)
    if space.transfer in {PQ, HLG}:
        excess = (light - KNEE).clip(0)
        light += (1 - KNEE) * np.tanh(excess / (1 - KNEE)) - excess
    signal = np.where(light <= 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)
    return ImageFilter.Color3DLUT(TABLE_SIDE, signal.clip(0, 1).astype(np.float32))


def _to_light(signal: Light, transfer: int) -> Light:
    """Linear light with white at 1, by the curves of ITU-R BT.2100 or else of sRGB."""
    light: Light
    if transfer == PQ:
        root = signal ** (1 / 78.84375)
        share = (root - 0.8359375).clip(0) / (18.8515625 - 18.6875 * root)
        light = 10_000 * share ** (1 / 0.1593017578125) / WHITE_NITS
    elif transfer == HLG:
        bright = (np.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12
        scene = np.where(signal <= 0.5, signal**2 / 3, bright)
        luminance = scene @ np.array([[0.2627], [0.678], [0.0593]])
        light = 1000 * luminance**0.2 * scene / WHITE_NITS
    else:
        light = np.where(signal <= 0.04045, signal / 12.92, ((signal + 0.055) / 1.055) ** 2.4)
    return light
