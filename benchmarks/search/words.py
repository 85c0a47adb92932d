"""Greeklish keys and typo search, the latter beside SQLite FTS5."""

import csv
import json
import random
import sqlite3
import string
import time
from collections import Counter
from pathlib import Path

import numpy as np

from benchmarks.search.copies import copy_matrix
from recommend.matching.corpus import Document
from recommend.matching.greeklish import sound_keys
from recommend.matching.index import Index
from recommend.matching.search import search
from recommend.text import fold, words


def report_greeklish(data: Path, part: int) -> None:
    with (data / "greek" / "greeklish-words.csv").open(encoding="utf-8") as file:
        pairs = [(row["greeklish"], fold(row["greek"])) for row in csv.DictReader(file)]
    with (data / "greek" / "proverbs.csv").open(encoding="utf-8") as file:
        texts = [row["text"] for row in csv.DictReader(file)] + [greek for _, greek in pairs]
    vocabulary = Index.of([Document(1, "", " ".join(texts))]).vocabulary
    found, sizes = [], []
    for typed, greek in pairs[part::2]:
        numbers = vocabulary.with_keys("greek", sound_keys(fold(typed)))
        found.append(vocabulary.numbers[greek] in numbers)
        sizes += [len(numbers)] * bool(numbers)
    print(
        f"{np.mean(found):.1%} of {len(found)} words find their Greek form; all the keys of a word "
        f"lead to {np.mean(sizes):.2f} of {len(vocabulary)} words"
    )


def mistype(word: str, chance: random.Random) -> str:
    """Drop, add, replace or swap a letter, anywhere in the word."""
    cut, letter = chance.randrange(len(word) - 1), chance.choice(string.ascii_lowercase)
    head, first, second, tail = word[:cut], word[cut], word[cut + 1], word[cut + 2 :]
    middle = chance.choice([first, first + letter + second, letter + second, second + first])
    return head + middle + tail if middle != first + second else mistype(word, chance)


def report_typos(data: Path, part: int) -> None:
    jokes = json.loads((data / "jokes" / "jokes.json").read_text())
    texts = [joke["body"] for joke in jokes]
    index = Index.of(Document(row, "", text) for row, text in enumerate(texts))
    frequencies = Counter(word for text in texts for word in set(words(text)))
    chance, queries = random.Random(part), {}
    for row, joke in enumerate(jokes):
        usable = {word for word in words(joke["body"]) if len(word) >= 4 and word.isalpha()}
        rarer = sorted(usable, key=lambda word: (frequencies[word], word))[:6]
        if joke["id"] % 2 == part and len(rarer) >= 2:
            first, second = chance.sample(rarer, 2)
            queries[row] = " ".join(chance.sample([first, mistype(second, chance)], 2))

    database = sqlite3.connect(":memory:")
    database.execute("CREATE VIRTUAL TABLE jokes USING fts5(body, tokenize='porter unicode61')")
    database.executemany("INSERT INTO jokes (rowid, body) VALUES (?, ?)", enumerate(texts))

    def fts5(query: str) -> list[int]:
        sql = "SELECT rowid FROM jokes WHERE jokes MATCH ? ORDER BY rank LIMIT 3"
        return [row for (row,) in database.execute(sql, [query])]

    is_copy = copy_matrix(texts)
    for name, method in {
        "ours": lambda query: search(index, query, limit=3).ids,
        "FTS5, both words": fts5,
        "FTS5, either word": lambda query: fts5(" OR ".join(query.split())),
    }.items():
        started = time.process_time()
        hits = [is_copy[row, method(query)].any() for row, query in queries.items()]
        each = (time.process_time() - started) / len(hits) * 1000
        print(f"{name}: {np.mean(hits):.1%} of {len(hits)} in the top three, {each:.2f} ms each")
