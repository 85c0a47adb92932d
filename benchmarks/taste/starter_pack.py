"""On the starter pack, a topic lover's share of that topic in votes 6 to 20.

python -m benchmarks.taste.starter_pack

They give 9 or 10 to one topic and 2 to 4 to the rest. The goal is three times chance, or else
all of the topic's items.
"""

import json
import tomllib
from pathlib import Path

import numpy as np

from benchmarks.taste.young_site import trained, visit
from recommend.taste import History, Items

PACK = Path(__file__).parents[2] / "participation" / "imports" / "starter"
SEEDS, COUNTED = range(1000, 1005), slice(5, 20)


def read_pack() -> list[dict]:
    texts = sorted([*PACK.glob("jokes-*.toml"), *PACK.glob("sayings-*.toml")])
    parts = [tomllib.loads(path.read_text(encoding="utf-8")) for path in texts]
    parts += json.loads((PACK / "pictures.json").read_bytes())
    return [
        item | {"subject": part["subject"], "language": part["language"]}
        for part in parts
        for item in part["items"]
    ]


def as_items(pack: list[dict]) -> Items:
    numbers = {}

    def number(name):
        return numbers.setdefault(name, len(numbers) + 1)

    fields = "title", "body", "description"
    return Items.of(
        range(len(pack)),
        ["\n".join(item.get(field, "") for field in fields) for item in pack],
        subjects=[number(item["subject"]) for item in pack],
        kinds=["picture" if "file" in item else "text" for item in pack],
        topics=[[number(name) for name in item["category"].split("/")] for item in pack],
    )


def main():
    pack = read_pack()
    items = as_items(pack)
    lineup = trained(items, History())
    topics, subjects, languages = (
        np.array([item[field] for item in pack]) for field in ("category", "subject", "language")
    )
    places = {f"stream, {code}": languages == code for code in dict.fromkeys(languages)}
    places |= {name: subjects == name for name in dict.fromkeys(subjects)}
    print(f"{'':16}share  chance  visits that met the goal  weakest topic, times chance")
    for name, allowed in places.items():
        shares, chances, met = [], [], []
        for topic in np.unique(topics[allowed]):
            loved = allowed & (topics == topic)
            randoms = map(np.random.default_rng, SEEDS)
            shown = np.array(
                [visit(items, lineup, loved, each, allowed=allowed) for each in randoms]
            )
            own, chance = shown[:, COUNTED].mean(axis=1), loved.sum() / allowed.sum()
            met += list((own >= 3 * chance) | (shown[:, : COUNTED.stop].sum(axis=1) == loved.sum()))
            shares.append(own.mean())
            chances.append(chance)
        weakest = min(np.divide(shares, chances))
        print(
            f"{name:16}{np.mean(shares):5.0%}{np.mean(chances):8.0%}{np.mean(met):26.0%}{weakest:29.1f}"
        )


if __name__ == "__main__":
    main()
