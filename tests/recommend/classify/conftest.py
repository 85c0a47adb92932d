import numpy as np
import pytest

WORDS = {
    2: "cat purr whiskers kitten mouse milk pet fur",
    3: "dog bark bone puppy leash kennel pet fur",
    4: "star planet orbit comet moon rocket galaxy telescope",
}
FILLER = "the and with about very some other thing today there"


@pytest.fixture
def corpus():
    """Makes seeded texts and labels, so many for each label."""

    def make(sizes=(40, 30, 20), seed=0):
        random = np.random.default_rng(seed)
        labels = np.repeat(list(WORDS), sizes)
        texts = [
            " ".join([*random.choice(WORDS[label].split(), 5), *random.choice(FILLER.split(), 4)])
            for label in labels
        ]
        return texts, labels

    return make
