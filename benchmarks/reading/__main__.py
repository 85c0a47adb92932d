"""Measure reading and picture reposts: python -m benchmarks.reading DATA FONTS FOLDER.

The sites that it builds stay in FOLDER, so a second run need not read the pictures again.
"""

import argparse
import resource
import shutil
import tempfile
from pathlib import Path

from benchmarks.reading import PARTS, collection, recognition
from tests.servers import Site

REPORTS = ["greek", "cpu", "growth", "search", "flags", "copies", "captions"]


def import_pictures(site: Site, pictures: Path, subject: str) -> None:
    """With a report, the import waits for the pictures to be read."""
    site.run("import_items", pictures, "--subject", subject, "--report", site.folder / "report.csv")


def imported(folder: Path, pictures: Path, subject: str, base: Site | None = None) -> Site:
    site = Site(folder, MYFREDDY_READ_PICTURES="on")
    if not folder.exists():
        if base:
            shutil.copytree(base.folder, folder)
        import_pictures(site, pictures, subject)
    return site


def inside(site: Site, call: str) -> None:
    script = f"from benchmarks.reading import inside; inside.{call}"
    print(site.run("shell", "-v0", "-c", script).stdout, end="")


def report_growth(data: Path, folder: Path) -> None:
    """Every tenth meme, and then all. The last site is kept for the other reports."""
    memes = sorted((data / "memes").iterdir())
    kept = folder / "memes-site"
    shutil.rmtree(kept, ignore_errors=True)
    for reading in ("off", "on"):
        one, tenth = (_import_cpu(some, reading) for some in (memes[:1], memes[5::10]))
        whole = _import_cpu(memes, reading, kept if reading == "on" else None)
        print(
            f"reading {reading}: {tenth:.1f} s for {len(memes[5::10])} and {whole:.1f} s for "
            f"{len(memes)}, {whole / tenth:.1f} times; {(whole - one) / (tenth - one):.1f} times "
            f"without the {one:.1f} s of a folder of one",
            flush=True,
        )


def _import_cpu(paths: list[Path], reading: str, site_folder: Path | None = None) -> float:
    with tempfile.TemporaryDirectory() as scratch:
        site = Site(site_folder or Path(scratch, "site"), MYFREDDY_READ_PICTURES=reading)
        site.run("migrate")
        (pictures := Path(scratch, "pictures")).mkdir()
        for path in paths:
            shutil.copy(path, pictures)
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        import_pictures(site, pictures, "Memes")
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def report(name: str, part: int, data: Path, fonts: Path, folder: Path) -> None:
    made = folder / f"{name}-{part}"
    site_folder = folder / f"{name}-{part}-site"
    if name == "greek":
        recognition.report_greek(data, fonts, part)
    elif name == "cpu":
        recognition.report_cpu(data, part)
    elif name == "captions":
        if not made.exists():
            collection.write_captions(data, fonts, made, part)
        inside(imported(site_folder, made, "Captions"), f"report_captions({str(made)!r})")
    else:
        memes = imported(folder / "memes-site", data / "memes", "Memes")
        if name == "copies":
            if not made.exists():
                collection.write_copies(data, made, part)
            inside(imported(site_folder, made, "Copies", memes), f"report_copies({str(made)!r})")
        else:
            inside(memes, f"report_{name}({part})")


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("data", type=Path, help="the folder with memes/, jokes/, greek/ and media/")
parser.add_argument("fonts", type=Path, help="a folder with the fonts of training/fonts.py")
parser.add_argument("folder", type=Path)
parser.add_argument("--only", nargs="+", choices=REPORTS, default=REPORTS)
parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
arguments = parser.parse_args()
arguments.folder.mkdir(exist_ok=True)
for name in arguments.only:
    if name == "growth":
        print("\n## growth", flush=True)
        report_growth(arguments.data, arguments.folder)
        continue
    for part in arguments.parts:
        print(f"\n## {name}, {part} part", flush=True)
        report(name, PARTS.index(part), arguments.data, arguments.fonts, arguments.folder)
