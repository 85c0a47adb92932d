"""The part of the speed benchmark that runs inside the site: loading, following and checking."""

import random
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from benchmarks.search.edits import collages, open_pictures, three_at_once
from content.changes import announce
from content.models import Item
from content.search.live import live_index
from content.search.snapshots import folder
from participation.reposts.check import flag_reposts, likely_originals
from participation.reposts.models import Picture
from recommend.matching.pictures import Signature
from runtime import local_caches


def report(data: str) -> None:
    photos = open_pictures(Path(data, "media", "pictures"))
    ids = list(Item.objects.values_list("pk", flat=True))
    Picture.objects.all().delete()
    timed("loading the index", lambda _: live_index.get(), [None])
    for count in (1000, 4000):
        timed(f"checking {count} imported texts", flag_reposts, [ids[-count:]])
    signatures = map(Signature.of, [*photos, *collages(photos, len(ids) - len(photos))])
    Picture.objects.bulk_create(
        Picture(item_id=pk, pixels=signature.pixels, hashes=signature.hashes)
        for pk, signature in zip(ids, signatures, strict=True)
    )
    print(f"index file: {sum(path.stat().st_size for path in folder().iterdir()) / 1e6:.0f} MB")
    timed("taking in one changed item", lambda pk: (announce([pk]), live_index.get()), ids[:10])
    timed("loading the picture hashes", lambda still: likely_originals("", "", still), photos[:1])

    chance = random.Random(0)
    bodies = list(Item.objects.values_list("body", flat=True)[:200])
    with local_caches.as_when_serving():
        timed("repost check, text", lambda body: likely_originals("Title", body), bodies)
        stills = [three_at_once(photo, chance) for photo in photos * 3]
        timed("repost check, picture", lambda still: likely_originals("", "", still), stills)


def timed(name: str, call: Callable[[Any], object], cases: Sequence[Any]) -> None:
    started = time.process_time()
    for case in cases:
        call(case)
    print(f"{name}: {(time.process_time() - started) / len(cases) * 1000:.1f} ms")
