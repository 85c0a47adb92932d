"""Bring any picture to opaque 8-bit RGB or grey that every screen shows alike."""

from functools import lru_cache
from io import BytesIO

from PIL import Image, ImageCms, ImageStat

PAPER = (255, 255, 255)
SLATE = (40, 40, 48)
# Art this light, such as white lettering, would vanish on paper.
LIGHT_ART = 235
# Cameras' RGB profiles are smaller than this. Bigger ones are applied instead of carried along.
LARGEST_KEPT_PROFILE = 4096


def to_eight_bits(picture: Image.Image) -> Image.Image:
    """Return the picture in a mode that can be resized smoothly."""
    if picture.mode.startswith("I"):
        # convert() alone clips 16-bit grey at 255, which turns nearly all of it white.
        return picture.point(lambda level: level / 257).convert("L")
    if picture.has_transparency_data:
        mode = "RGBA"
    else:
        mode = {"1": "L", "L": "L", "CMYK": "CMYK"}.get(picture.mode, "RGB")
    return picture if picture.mode == mode else picture.convert(mode)


def choose_backdrop(picture: Image.Image) -> tuple[int, int, int]:
    if picture.mode != "RGBA":
        return PAPER
    alpha = picture.getchannel("A")
    art = ImageStat.Stat(picture.convert("L"), mask=alpha)
    mostly_clear = ImageStat.Stat(alpha).mean[0] < 128
    return SLATE if mostly_clear and art.count[0] and art.mean[0] > LIGHT_ART else PAPER


def contrast(picture: Image.Image) -> float:
    """The standard deviation of its brightness, which is 0 for a blank picture."""
    return ImageStat.Stat(picture.convert("L")).stddev[0]


def flatten(picture: Image.Image, backdrop: tuple[int, int, int]) -> Image.Image:
    """Fill in transparency, so that line art is legible on any theme and in link previews."""
    if picture.mode != "RGBA":
        return picture
    flat = Image.new("RGB", picture.size, backdrop)
    flat.paste(picture, mask=picture)
    return flat


def can_keep_profile(picture: Image.Image, profile: bytes | None) -> bool:
    """Browsers honour an RGB profile, which costs nothing and keeps a wide gamut."""
    return (
        profile is not None
        and picture.mode == "RGB"
        and len(profile) <= LARGEST_KEPT_PROFILE
        and _transform(profile, "RGB") is not None
    )


def to_srgb(picture: Image.Image, profile: bytes | None) -> Image.Image:
    if profile and (transform := _transform(profile, picture.mode)):
        return transform.apply(picture)
    return picture.convert("RGB") if picture.mode == "CMYK" else picture


@lru_cache(maxsize=4)
def _transform(profile: bytes, mode: str) -> ImageCms.ImageCmsTransform | None:
    try:
        return ImageCms.buildTransform(
            ImageCms.ImageCmsProfile(BytesIO(profile)), ImageCms.createProfile("sRGB"), mode, "RGB"
        )
    except (OSError, ImageCms.PyCMSError):
        return None  # Browsers too ignore a profile that is damaged or meant for another mode.
