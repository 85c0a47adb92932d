"""Renders Freddy's faces, the icons and the starter pictures: `python -m artwork.render`."""

import argparse
import json
import shutil
import tempfile
from pathlib import Path

from PIL import Image
from tqdm import tqdm

from artwork.cast import face, read
from artwork.figure import HERE, Pose, describe, trace
from artwork.panels import Gag, draw_comic, draw_picture

STATIC = HERE.parent / "static"
STARTER = HERE.parent / "participation" / "imports" / "starter"
FACE_SIZE = 256
FACE_BYTES = 10_000


def render_faces(scratch: Path) -> None:
    for name in tqdm(read("poses.toml"), "Faces", disable=None):
        picture = face(name, scratch).resize((FACE_SIZE, FACE_SIZE), Image.Resampling.LANCZOS)
        path = STATIC / "freddy" / f"{name}.webp"
        for quality in range(82, 0, -6):
            picture.save(path, quality=quality, alpha_quality=50, method=5)
            if path.stat().st_size <= FACE_BYTES:
                break


def render_icons(scratch: Path) -> None:
    head = trace(describe(Pose(mouth="grin", limbs=False, bow_tie=False, droop=22)), 440, scratch)
    head = head.crop(head.getbbox())
    icon = Image.new("RGBA", (max(head.size),) * 2)
    icon.paste(head, ((icon.width - head.width) // 2, (icon.height - head.height) // 2))
    icon.save(STATIC / "favicon.ico", sizes=[(16, 16), (32, 32), (48, 48)])
    # Phones put a transparent home-screen icon on black.
    tile = Image.new("RGB", (180, 180), "#fff7e8")
    small = icon.resize((156, 156), Image.Resampling.LANCZOS)
    tile.paste(small, (12, 12), small)
    tile.quantize(128).save(STATIC / "icon.png", optimize=True)
    # Android cuts an app's icon to a shape of its choice, and keeps only the middle.
    tile = Image.new("RGB", (512, 512), "#fff6e0")
    small = icon.resize((340, 340), Image.Resampling.LANCZOS)
    tile.paste(small, (86, 86), small)
    for size in (192, 512):
        resized = tile.resize((size, size), Image.Resampling.LANCZOS)
        resized.quantize(128).save(STATIC / f"icon-{size}.png", optimize=True)


def alternative_text(gag: Gag) -> str:
    if "panels" not in gag:
        return f"{gag['scene']} {gag['above']} {gag['below']}"
    lines = [words for panel in gag["panels"] for _, words in panel.get("says", [])]
    return " – ".join([gag["scene"], *lines])


def render_gags(scratch: Path) -> None:
    (STARTER / "pictures").mkdir(parents=True, exist_ok=True)
    subjects = []
    for language in ("en", *sorted({path.stem for path in HERE.glob("gags/*.toml")} - {"en"})):
        gags = read(f"gags/{language}.toml")
        for kind, draw in (("pictures", draw_picture), ("comics", draw_comic)):
            subject, items = gags[f"{kind}_subject"], []
            for gag in tqdm(gags[kind], subject, disable=None):
                file = f"pictures/{language}-{gag['name']}.webp"
                draw(gag, scratch).save(STARTER / file, quality=68, method=5)
                items.append(
                    {
                        "file": file,
                        "title": gag["title"],
                        "description": alternative_text(gag),
                        "category": gag["topic"],
                    }
                )
            subjects.append({"subject": subject, "language": language, "items": items})
    listing = json.dumps(subjects, ensure_ascii=False, indent=1)
    (STARTER / "pictures.json").write_text(f"{listing}\n", encoding="utf-8")


def main() -> None:
    parts = {"faces": render_faces, "icons": render_icons, "gags": render_gags}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--cache", type=Path, help="keep renders here, to speed up the next run")
    options = parser.parse_args()
    if not shutil.which("povray"):
        raise SystemExit("Rendering needs POV-Ray 3.7 (on Debian: apt install povray).")
    with tempfile.TemporaryDirectory() as temporary:
        scratch = options.cache or Path(temporary)
        scratch.mkdir(parents=True, exist_ok=True)
        for name in [options.only] if options.only else parts:
            parts[name](scratch)


if __name__ == "__main__":
    main()
