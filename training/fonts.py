"""The openly licensed fonts that the Greek recogniser is trained and tested on.

All but Comic Relief come from these Debian packages, installed or unpacked with `dpkg -x`:

    fonts-cantarell fonts-clear-sans fonts-comfortaa fonts-crosextra-carlito fonts-dejavu-core
    fonts-dejavu-extra fonts-fantasque-sans fonts-firacode fonts-freefont-ttf fonts-gfs-artemisia
    fonts-gfs-didot fonts-gfs-neohellenic fonts-go fonts-inter fonts-jetbrains-mono fonts-jura
    fonts-lato fonts-liberation fonts-linuxlibertine fonts-manrope fonts-noto-core fonts-open-sans
    fonts-play fonts-roboto-unhinted fonts-sil-gentiumplus fonts-vollkorn
"""

from collections.abc import Collection
from pathlib import Path

from PIL import ImageFont

# How often each family is drawn: most often those like the fonts of phones and meme makers.
TRAINING = {
    "Roboto": 4, "Roboto Condensed": 4, "Open Sans": 3, "Open Sans Condensed": 2, "Inter": 4,
    "Liberation Sans": 4, "Liberation Sans Narrow": 3, "DejaVu Sans": 3, "Noto Sans": 2,
    "Comic Relief": 2, "FreeSans": 2, "Go": 2, "Comfortaa": 1, "Jura": 1, "GFS Neohellenic": 1,
    "Linux Biolinum O": 1, "Liberation Serif": 2, "DejaVu Serif": 1, "Noto Serif": 1,
    "FreeSerif": 1, "Linux Libertine O": 1, "Gentium Plus": 1, "GFS Didot": 1,
    "JetBrains Mono": 1, "Liberation Mono": 1, "Fantasque Sans Mono": 1,
}  # fmt: skip
TUNING = ("Cantarell", "Fira Code", "GFS Artemisia")
HELD_OUT = ("Carlito", "Clear Sans", "Lato", "Manrope", "Play", "Vollkorn")

_OURS = Path(__file__).parents[1] / "artwork" / "fonts"
_TOO_THIN = ("thin", "hairline", "extralight", "extra light")


def find(folder: Path, families: Collection[str]) -> dict[str, list[Path]]:
    """The files of each family. A family that is missing is an error."""
    found: dict[str, list[Path]] = {family: [] for family in families}
    for path in sorted([*folder.rglob("*.[ot]tf"), *_OURS.glob("*.ttf")]):
        family, style = ImageFont.truetype(path).getname()
        if family in found and not any(word in f"{style}".lower() for word in _TOO_THIN):
            found[family].append(path)
    if missing := [family for family, paths in found.items() if not paths]:
        raise SystemExit(f"{folder} lacks the fonts {', '.join(missing)}: see training/fonts.py.")
    return found
