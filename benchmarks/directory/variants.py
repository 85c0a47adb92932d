"""The five naive Bayes variants, on the training documents and on held-out ones.

python -m benchmarks.directory.variants DATA [COLLECTION...]
"""

import sys
from pathlib import Path
from statistics import median
from time import process_time

from benchmarks.directory.labelled import NAMES, Collection, load
from recommend.classify import new_classifier
from recommend.classify.bayes import VARIANTS
from recommend.classify.measures import measure


def classifying_ratio(collection: Collection) -> float:
    """SPDA's time over MNB's. They take turns, so that a busy machine slows both alike."""
    spda, mnb = new_classifier("spda"), new_classifier("mnb")
    bags = spda.reader.read(collection.texts[:5000])
    for classifier in (spda, mnb):
        classifier.fit(bags, collection.topics[:5000])
    ratios = []
    for _ in range(31):
        start = process_time()
        spda.predict(bags)
        between = process_time()
        mnb.predict(bags)
        ratios.append((between - start) / (process_time() - between))
    return median(ratios)


def main(folder: Path, names: list[str]) -> None:
    for name in names or NAMES:
        collection = load(folder, name)
        print(f"{name}: accuracy / deviation of recall, on seen and on held-out documents")
        for method in VARIANTS:
            result = measure(
                method,
                collection.texts,
                collection.topics,
                collection.test_texts,
                collection.test_topics,
            )
            seen, held_out = result.seen, result.held_out
            print(
                f"{method:8} seen {100 * seen.accuracy:.1f} / {seen.deviation:.3f}  "
                f"held out {100 * held_out.accuracy:.1f} / {held_out.deviation:.3f}  "
                f"macro-F1 {100 * held_out.macro_f1:.1f}  "
                f"training {result.training_seconds:.1f} s  {result.dictionary_size} words",
                flush=True,
            )
        print(f"SPDA classifies in {classifying_ratio(collection):.2f} of MNB's time")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
