"""Limits on an upload's bytes, pixels and duration. The defaults exceed what phones produce."""

from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

MEGA = 1_000_000
# A baseline JPEG is shrunk while it is decoded, so a 200-megapixel phone photo needs little memory.
BASELINE_JPEG_ALLOWANCE = 3.5

MESSAGES = {
    "bytes": _("This file is too big: the limit for its kind is %(limit)s MB."),
    "pixels": _("This file has too many pixels: the limit is %(limit)s megapixels."),
    "frames": _("This file has too many frames: the limit is %(limit)s."),
    "animation": _("This animation is too big: its frames may add up to %(limit)s megapixels."),
    "duration": _("This recording is too long: the limit for its kind is %(limit)s minutes."),
}


@dataclass(frozen=True)
class Limits:
    picture_megabytes: int = 80
    picture_megapixels: int = 64
    animation_frames: int = 1500
    animation_megapixels: int = 400
    sound_megabytes: int = 200
    sound_minutes: int = 60
    video_megabytes: int = 1000
    video_megapixels: int = 36
    video_minutes: int = 10

    @property
    def jpeg_megapixels(self) -> int:
        return round(self.picture_megapixels * BASELINE_JPEG_ALLOWANCE)

    def megabytes(self, kind: str) -> int:
        return {
            "picture": self.picture_megabytes,
            "sound": self.sound_megabytes,
            "video": self.video_megabytes,
        }[kind]

    def minutes(self, kind: str) -> int:
        return self.sound_minutes if kind == "sound" else self.video_minutes


def past_limit(code: str, limit: int) -> ValidationError:
    return ValidationError(MESSAGES[code], code=code, params={"limit": limit})


def enforce(code: str, amount: float, limit: int) -> None:
    if amount > limit:
        raise past_limit(code, limit)
