"""Edited pictures caught, and different pictures flagged, beside plain pHash."""

import json
import random
import time
from collections import defaultdict
from pathlib import Path

import imagehash
import numpy as np
from PIL import Image

from benchmarks.search.edits import EDITS, collages, open_pictures, text_card
from recommend.matching.picture_hashes import HashIndex
from recommend.matching.pictures import CANDIDATES, SAME_PICTURE, Signature, overlay

ROUNDS, TEXT_CARDS, FILLERS = 4, 20, 30_000
PHASH_DISTANCE = 10


def report(data: Path, part: int) -> None:
    photos = open_pictures(data / "media" / "pictures")
    jokes = json.loads((data / "jokes" / "jokes.json").read_text())
    stories = [joke["body"] for joke in jokes if len(joke["body"].split()) > 56]
    pictures = photos + [text_card(story) for story in stories[:TEXT_CARDS]]
    stored = [Signature.of(picture) for picture in [*pictures, *collages(photos, FILLERS)]]
    index = HashIndex().updated({number: known.hashes for number, known in enumerate(stored)})
    phashes = [imagehash.phash(picture) for picture in pictures]

    def ours(picture: Image.Image) -> set[int]:
        new = Signature.of(picture)
        candidates = index.candidates(new.grey, CANDIDATES)
        return {c.id for c in candidates if overlay(new, stored[c.id], c).likeness >= SAME_PICTURE}

    def phash(picture: Image.Image) -> set[int]:
        new = imagehash.phash(picture)
        return {number for number, known in enumerate(phashes) if new - known <= PHASH_DISTANCE}

    chance = random.Random(part)
    cases = [
        (edit.__name__, number, edit(pictures[number], chance))
        for number in range(part, len(pictures), 2)
        for edit in EDITS * ROUNDS
    ]
    for method in (ours, phash):
        caught, wrong, started = defaultdict(list), [], time.process_time()
        for name, number, picture in cases:
            found = method(picture)
            caught[name].append(number in found)
            wrong.append(bool(found - {number}))
        each = (time.process_time() - started) / len(cases) * 1000
        print(
            f"{method.__name__}: {np.mean([*caught.values()]):.1%} of {len(cases)} edits caught, "
            f"{np.mean(wrong):.1%} matched a different picture, {each:.1f} ms each"
        )
        print("   ", ", ".join(f"{name} {np.mean(hits):.0%}" for name, hits in caught.items()))
