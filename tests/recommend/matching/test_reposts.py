import csv
import random

import pytest
from PIL import Image

from benchmarks.search.edits import EDITS
from recommend.matching.corpus import Document
from recommend.matching.index import Index
from recommend.matching.picture_hashes import Candidate, HashIndex, Pose
from recommend.matching.pictures import CANDIDATES, SAME_PICTURE, Signature, overlay
from recommend.matching.retold import Retellings
from tests.drawings import drawing
from tests.retellings import BAKER, LIGHTHOUSE, LIGHTHOUSE_RETOLD, OTHER_LIGHTHOUSE

STORED = {seed: Signature.of(drawing(seed)) for seed in range(20)}
HASHES = HashIndex().updated({seed: signature.hashes for seed, signature in STORED.items()})


def retold(text, *known):
    index = Index.of(Document(pk, "", body) for pk, body in enumerate(known))
    return [found.id for found in Retellings(index).of_text(text)]


def recognised(picture, hashes=HASHES, before=None):
    new = Signature.of(picture)
    candidates = hashes.candidates(new.grey, CANDIDATES, before)
    return [c.id for c in candidates if overlay(new, STORED[c.id], c).likeness >= SAME_PICTURE]


def test_a_joke_in_other_words_is_caught_and_one_on_the_same_theme_is_not():
    assert retold(LIGHTHOUSE_RETOLD, BAKER, OTHER_LIGHTHOUSE, LIGHTHOUSE) == [2]
    assert retold(OTHER_LIGHTHOUSE, BAKER, LIGHTHOUSE) == []


def test_a_one_liner_is_caught_under_another_title():
    assert retold("Tax season. I put my mime on mute.", "Quiet life. I put my mime on mute.") == [0]


def test_a_joke_with_another_cast_is_caught_by_its_punchline():
    told = (
        "A duke asks his gardener why the moat is full of soup. The gardener shrugs and says: "
        "you told me to make the crocodiles feel more like croutons."
    )
    again = (
        "The zoo inspector finds a pond brimming with hot broth, and sends for the keeper. "
        "Orders from above, she explains, to make the crocodiles feel more like croutons."
    )
    assert retold(again, BAKER, told, LIGHTHOUSE) == [1]


def test_a_greek_joke_is_caught_in_greeklish_and_the_other_way_round():
    greek = "Ο ψαράς πούλησε τη βάρκα του, γιατί τα χταπόδια ζητούσαν κάθε βράδυ ενοίκιο."
    greeklish = "O psaras poulhse th varka tou, giati ta xtapodia zhtousan ka8e vrady enoikio."
    other = "Ο φούρναρης έκλεισε νωρίς, γιατί το προζύμι είχε ρεπό."
    assert retold(greeklish, other, greek) == retold(greek, other, greeklish) == [1]
    assert retold(greeklish, other, BAKER) == []
    both = Retellings(Index.of([Document(1, "", greek), Document(2, "", greeklish)]))
    assert [found.id for found in both.of_row(1)] == [1]


def test_spelling_words_out_does_not_make_two_jokes_alike():
    slow = "The sloth orders: " + " ".join("a plate of very quick brown fox jumps, with zebra")
    vet = "My vet whispers so that the dog cannot tell: " + "-".join("quick jab, fix bow, vamp")
    assert retold(slow, vet) == []


def test_jokes_on_one_template_are_different_jokes():
    endings = {
        "poets": "None, the dark rhymes better.", "auditors": "Depends on last year's receipts.",
        "goats": "One, but then you need a ladder, since it ate yours.",
        "pirates": "Two, and a map.", "dentists": "Just relax and open wide.",
        "owls": "Why would they?", "sailors": "Eight, all pulling.",
    }  # fmt: skip
    new, *known = [
        f"How many {who} does it take to change a light bulb? {ending}"
        for who, ending in endings.items()
    ]
    assert retold(new, *known) == []


def test_two_quotations_by_one_author_are_not_reposts():
    author = "The Right Honourable Frederick Bartholomew Frog"
    index = Index.of(
        [Document(1, "", "Leap first.", author), Document(2, "", "Stay damp.", author)]
    )
    assert Retellings(index).of_row(1) == []


@pytest.mark.parametrize("credit", ["\n\t\t-- {}, in his Pond Diaries", " — {}", " - {}"])
def test_an_attribution_typed_under_a_quotation_is_not_its_punchline(credit):
    credit = credit.format("Frederick Bartholomew Frog")
    one, other = "Leap first." + credit, "Stay damp." + credit
    assert retold(one, other) == []
    assert retold(one, other, "Leap first!") == [1]


def test_the_last_line_of_a_dialogue_is_not_an_attribution():
    opening = "-- Who is there?\n-- "
    assert retold(opening + "A marmalade kangaroo", opening + "Two bishops, slightly singed") == []


def test_a_real_collection_without_retellings_raises_no_flag(shared_data):
    with (shared_data / "jester/items.csv").open(encoding="utf-8") as file:
        jokes = [Document(int(row["id"]), "", row["body"]) for row in csv.DictReader(file)]
    retellings = Retellings(Index.of(jokes))
    assert [found for row in range(100) for found in retellings.of_row(row)] == []


def test_only_the_later_of_two_is_the_repost():
    retellings = Retellings(Index.of([Document(9, "", BAKER), Document(4, "", BAKER)]))
    assert ([found.id for found in retellings.of_row(0)], retellings.of_row(1)) == ([4], [])


@pytest.mark.parametrize("text", ["", "the", "?!", "unheard of"])
def test_a_text_with_nothing_to_compare_retells_nothing(text):
    assert retold(text) == retold(text, "", BAKER) == []


@pytest.mark.parametrize("edit", EDITS)
def test_an_edited_picture_is_recognised(edit):
    assert recognised(edit(drawing(7), random.Random(1))) == [7]


def test_different_and_blank_pictures_are_not():
    blank = [Image.new("RGB", size, "ivory") for size in [(1, 1), (400, 300)]]
    for picture in [*map(drawing, range(100, 120)), *blank]:
        assert recognised(picture) == []


def test_the_closer_comparison_turns_down_a_false_candidate():
    false = Candidate(2, (0.2, 0.8), (0.2, 0.8), Pose())
    other, same = (overlay(STORED[n], STORED[2], false).likeness for n in (1, 2))
    assert other < SAME_PICTURE < same


def test_later_and_dropped_pictures_are_left_out():
    assert recognised(drawing(7), before=7) == []
    assert recognised(drawing(7), HASHES.updated({}, removed=[7])) == []
    assert recognised(drawing(7), HashIndex()) == []


def test_a_title_made_of_the_opening_words_does_not_count_twice():
    index = Index.of([Document(1, "Why do owls…", "Q: Why do owls whisper? A: Libraries.")])
    assert [index.vocabulary.terms[term] for term in index.corpus.text(0)].count("owls") == 1
