"""Finds the picture of whoever, or whatever, a gag names."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from PIL import Image

from artwork.figure import HERE, Pose, describe, trace

SPRITE_SIZE = 440
CHILDREN = {"lime": 0.72}


@cache
def read(name: str) -> dict[str, Any]:
    return tomllib.loads((HERE / name).read_text(encoding="utf-8"))


def face(name: str, scratch: Path) -> Image.Image:
    return trace(describe(Pose(**read("poses.toml")[name])), SPRITE_SIZE, scratch)


def sprite(role: str, facing: int, height: int, scratch: Path) -> Image.Image:
    """`role` is "smug", "lemon:smug" or a thing; `facing` is 1 to the right and -1 to the left."""
    cast = read("cast.toml")
    if role in cast["things"]:
        scene, share = cast["things"][role]
        picture = trace(f"#declare Trim = Violet;\n{scene}", SPRITE_SIZE, scratch)
        picture = picture.crop(picture.getbbox())
        scale = 0.82 * height * share / picture.height
    else:
        who, _, pose_name = role.rpartition(":")
        pose = (read("poses.toml") | cast["poses"])[pose_name]
        character = cast["characters"][who] if who else {}
        keys = {"gaze": (0.5 * facing, 0)} | pose | character
        keys["turn"] = -14 * facing
        keys["props"] = f"{pose.get('props', '')} {character.get('props', '')}"
        picture = trace(describe(Pose(**keys)), SPRITE_SIZE, scratch)
        picture = picture.crop(picture.getbbox())
        scale = height * CHILDREN.get(who, 1) / SPRITE_SIZE
    size = (round(picture.width * scale), round(picture.height * scale))
    return picture.resize(size, Image.Resampling.LANCZOS)
