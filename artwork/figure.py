"""Turns a pose into a POV-Ray scene, and a scene into a transparent picture."""

import hashlib
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from PIL import Image, ImageFilter

HERE = Path(__file__).parent
INCLUDES = ("studio", "face", "body", "props", "things")
INK = (58, 26, 20)

MOUTH_KEYS = ("Width", "Level", "Smile", "Gape", "Round", "Smirk", "Wobble", "Teeth")
MOUTHS = {
    "smile": (0.27, -0.29, 0.13, 0, 0, 0, 0, 0),
    "grin": (0.32, -0.22, 0.08, 0.27, 0, 0, 0, 1),
    "laugh": (0.39, -0.19, 0.08, 0.40, 0, 0, 0, 1),
    "smirk": (0.23, -0.29, 0.09, 0, 0, 0.06, 0, 0),
    "flat": (0.2, -0.33, 0, 0, 0, 0, 0, 0),
    "doubt": (0.16, -0.34, -0.03, 0, 0, -0.05, 0, 0),
    "frown": (0.22, -0.36, -0.11, 0, 0, 0, 0, 0),
    "pout": (0.1, -0.35, -0.05, 0, 0, 0, 0, 0),
    "wobble": (0.26, -0.34, -0.03, 0, 0, 0, 0.028, 0),
    "oh": (0.1, -0.37, 0, 0.22, 0.5, 0, 0, 0),
    "gasp": (0.18, -0.41, 0, 0.42, 0.5, 0, 0, 1),
    "wail": (0.32, -0.49, -0.07, 0.33, 0.85, 0, 0, 1),
    "clench": (0.34, -0.38, -0.04, 0.22, 0.5, 0, 0, 2),
}
# Lift and slant.
BROWS = {
    "calm": (0.4, 0),
    "raised": (1.6, 0),
    "low": (-0.6, 0.2),
    "cross": (-0.5, 1.2),
    "worried": (0.7, -1),
}
# Where the hand is, its clockwise angle from upright, and its shape.
ARMS = {
    "down": ((1.13, -0.78, -0.25), 178, "Fist"),
    "hip": ((0.92, -0.66, -0.5), 250, "Fist"),
    "wave": ((1.3, 0.36, -0.35), 18, "Open"),
    "up": ((1.22, 0.72, -0.2), 22, "Open"),
    "shrug": ((1.25, -0.12, -0.45), 50, "Open"),
    "stop": ((1.08, -0.15, -0.85), 15, "Open"),
    "flex": ((1.3, 0.18, -0.35), 0, "Fist"),
    "hold": ((1.2, 0.0, -0.62), 0, "Fist"),
    "thumb": ((1.22, -0.14, -0.65), 82, "Thumb"),
    "point": ((1.3, 0.42, -0.35), 8, "Point"),
    "aside": ((1.2, -0.16, -0.6), 70, "Point"),
    "belly": ((0.66, -0.66, -0.72), 275, "Open"),
    "carry": ((0.74, -0.72, -1.2), 300, "Fist"),
    "clasp": ((0.15, -0.72, -1.0), 335, "Fist"),
    "folded": ((0.1, -0.66, -0.98), 275, "Fist"),
    "cheek": ((0.76, -0.3, -0.84), 8, "Open"),
    "chin": ((0.36, -0.66, -0.94), 330, "Point"),
    "mouth": ((0.26, -0.44, -1.08), 300, "Open"),
    "brow": ((0.44, 0.16, -1.1), 325, "Open"),
    "head": ((0.94, 0.5, -0.5), 325, "Open"),
}

Sides = str | list[str]


@dataclass(frozen=True)
class Pose:
    """Angles are in degrees. `props` calls the macros of scene/props.inc."""

    eyes: Sides = "open"
    brows: Sides = "calm"
    arms: Sides = "down"
    mouth: str = "smile"
    gaze: tuple[float, float] = (0, 0)
    kick: float | list[float] = 0
    lean: float = 0
    turn: float = 0
    nod: float = 0
    droop: float = 0
    blush: float = 1
    skin: tuple[float, float, float] = (1, 0.56, 0.1)
    trim: str = "Violet"
    leaves: bool = True
    bow_tie: bool = True
    limbs: bool = True
    props: str = ""


def both_sides(value: Any) -> list[tuple[int, Any]]:
    return list(zip((-1, 1), value if isinstance(value, list) else [value, value], strict=True))


def vector(values: tuple[float, ...]) -> str:
    return f"<{', '.join(map(str, values))}>"


def describe(pose: Pose) -> str:
    settings = dict(zip(MOUTH_KEYS, MOUTHS[pose.mouth], strict=True)) | {
        "Skin": f"srgb {vector(pose.skin)}",
        "Trim": pose.trim,
        "Gaze": vector((*pose.gaze, 0)),
        "Droop": pose.droop,
        "Blush": pose.blush,
        "Leafy": int(pose.leaves),
    }
    parts = ["Body()", "BowTie()" if pose.bow_tie else "", pose.props]
    parts += [f"Eye{eye.title()}({side})" for side, eye in both_sides(pose.eyes)]
    for side, brow in both_sides(pose.brows):
        parts.append("Brow({}, {}, {})".format(side, *BROWS[brow]))
    if pose.limbs:
        parts += [f"Leg({side}, {kick})" for side, kick in both_sides(pose.kick)]
        for side, arm in both_sides(pose.arms):
            place, angle, hand = ARMS[arm]
            parts.append(f"Arm({side}, {vector(place)}, {angle}, Hand{hand}({side}))")
    parts.append(f"scale <1.03, 0.98, 1> rotate {vector((pose.nod, pose.turn, pose.lean))}")
    declarations = [f"#declare {name} = {value};" for name, value in settings.items()]
    return "\n".join([*declarations, "union {", *parts, "}"])


def trace(scene: str, size: int, cache: Path) -> Image.Image:
    """Render a scene in the studio, unless the cache holds it already."""
    includes = [(HERE / "scene" / f"{name}.inc").read_text() for name in INCLUDES]
    source = "\n".join(["#version 3.7;", *includes, scene, ""])
    stem = hashlib.sha256(f"{size}{source}".encode()).hexdigest()[:16]
    picture = cache / f"{stem}.png"
    if not picture.exists():
        (cache / f"{stem}.pov").write_text(source)
        options = f"+I{stem}.pov +W{size} +H{size} +UA +A0.3 +R2 -J -D +WT1".split()
        done = subprocess.run(
            ["povray", *options, f"+L{HERE.resolve() / 'fonts'}"], cwd=cache, capture_output=True
        )
        if done.returncode:
            raise SystemExit(f"POV-Ray failed:\n{done.stderr.decode()[-900:]}")
    return outline(Image.open(picture).convert("RGBA"))


def outline(picture: Image.Image) -> Image.Image:
    """A thin line keeps the pale gloves visible on a pale page."""
    spread = picture.getchannel("A").filter(ImageFilter.GaussianBlur(picture.width / 300))
    line = Image.new("RGBA", picture.size, INK)
    line.putalpha(spread.point(lambda alpha: min(255, alpha * 4)))
    return Image.alpha_composite(line, picture)
