"""The parts of the benchmark that run inside a site which has imported the pictures."""

import csv
from collections import defaultdict
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks.reading import PARTS
from benchmarks.reading.recognition import queries
from content.media import stills
from content.models import Item
from content.search.finding import find_items
from members.preferences import Preferences
from participation.reposts.check import flag_reposts
from participation.reposts.copies import originals_of_upload
from runtime import local_caches

LABELS = Path(__file__).with_name("pairs.csv")


def report_search(part: int) -> None:
    ids, missed = _ids("Memes"), []
    for row in (rows := queries(part)):
        results = find_items(row["query"], None, Preferences(), limit=3)
        if ids[Path(row["file"]).stem] not in results.ids:
            missed.append(row["query"])
    print(f"in the top three of {len(ids)}: {1 - len(missed) / len(rows):.1%} of {len(rows)}")
    print("    missed:", ", ".join(missed))


def report_flags(part: int) -> None:
    """A flag belongs to the part of the later file's number, even or odd."""
    names = {pk: name for name, pk in _ids("Memes").items()}
    with LABELS.open() as file:
        labels = {
            frozenset((r["one"], r["other"])): r["same"] == "yes" for r in csv.DictReader(file)
        }
    flags = [(names[pk], names[original]) for pk, original in flag_reposts(names).items()]
    flags = [pair for pair in flags if int(pair[0]) % 2 == part]
    judged = [labels[frozenset(pair)] for pair in flags if frozenset(pair) in labels]
    print(f"{len(flags)} flags in the {PARTS[part]} part; {sum(judged)} of {len(judged)} are true")
    if unlabelled := [pair for pair in flags if frozenset(pair) not in labels]:
        print("    not labelled:", " ".join(map(",".join, unlabelled)))


def report_copies(folder: str) -> None:
    """A copy of a meme that is there twice may be matched with either."""
    memes, copies = _ids("Memes"), _ids("Copies")
    flags = flag_reposts([*memes.values(), *copies.values()])

    def first(pk: int) -> int:
        return first(flags[pk]) if pk in flags else pk

    caught, warned = defaultdict(list), defaultdict(list)
    for name, pk in copies.items():
        edit, original = name.split("-")
        caught[edit].append(first(pk) == first(memes[original]))
        warned[edit].append(first(memes[original]) in map(first, _warning(folder, name, pk)))
    _print_shares("edited copies flagged", caught)
    _print_shares("warned of at upload, unread", warned)


def report_captions(folder: str) -> None:
    ids = _ids("Captions")
    flags = flag_reposts(ids.values())
    flagged, warned = defaultdict(list), defaultdict(list)
    for name, pk in ids.items():
        if (style := name.split("-")[0]) != "alone":
            flagged[style].append(pk in flags)
            warned[style].append(bool(_warning(folder, name, pk)))
    _print_shares("new captions flagged", flagged)
    _print_shares("warned of at upload, unread", warned)


def _warning(folder: str, name: str, pk: int) -> dict[int, float]:
    """What the upload form would have said just before this picture was added."""
    picture = Image.open(Path(folder, f"{name}.jpg"))
    with local_caches.as_when_serving():
        return originals_of_upload(stills.with_thumbnail("picture", picture, {}).still, before=pk)


def _ids(subject: str) -> dict[str, int]:
    rows = Item.objects.filter(subject__name=subject).values_list("source_id", "pk")
    return {Path(name).stem: pk for name, pk in rows}


def _print_shares(title: str, hits: dict[str, list[bool]]) -> None:
    everything = np.concatenate(list(hits.values()))
    print(f"{title}: {everything.mean():.1%} ({everything.sum()} of {len(everything)})")
    print("   ", ", ".join(f"{name} {np.mean(some):.0%}" for name, some in hits.items()))
