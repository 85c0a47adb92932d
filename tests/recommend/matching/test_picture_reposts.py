from io import BytesIO

import pytest
from PIL import Image, ImageOps

from recommend.matching.picture_hashes import HashIndex
from recommend.matching.picture_reposts import Meme, is_repost
from recommend.matching.pictures import CANDIDATES, SAME_PICTURE, Signature, overlay
from recommend.matching.same_words import overlap
from tests.memes import DIET, PLANTS, card, meme

ORIGINAL, BLANK = meme(*DIET), meme("", "")


def repeats(new, stored):
    signature, known = Signature.of(new.still), Signature.of(stored.still)
    [candidate] = HashIndex().updated({1: known.hashes}).candidates(signature.grey, CANDIDATES)
    match = overlay(signature, known, candidate)
    assert match.likeness >= SAME_PICTURE, "They share a template."
    return is_repost(new, stored, match)


def worn(picture):
    file = BytesIO()
    ImageOps.scale(picture, 0.5).save(file, "JPEG", quality=30)
    return Image.open(file)


def with_bar(picture):
    barred = ImageOps.expand(picture, (0, 70, 0, 0))
    barred.paste(card("Me at every family dinner", size=(480, 70)))
    return barred


@pytest.mark.parametrize("turn", Image.Transpose)
def test_a_turned_or_mirrored_copy_is_a_repost(turn):
    assert repeats(Meme(worn(ORIGINAL.transpose(turn))), Meme(ORIGINAL))


@pytest.mark.parametrize("angle", [-6, 3])
def test_a_tilted_copy_is_a_repost(angle):
    assert repeats(Meme(ORIGINAL.rotate(angle, Image.Resampling.BICUBIC)), Meme(ORIGINAL))


@pytest.mark.parametrize("captions", [PLANTS, (DIET[0], PLANTS[1])])
@pytest.mark.parametrize("stored", [ORIGINAL, BLANK])
def test_a_new_caption_is_a_new_joke_even_before_it_is_read(captions, stored):
    assert not repeats(Meme(meme(*captions)), Meme(stored))


def test_a_caption_bar_makes_a_joke_of_a_blank_but_not_a_new_one_of_a_meme():
    assert not repeats(Meme(with_bar(BLANK)), Meme(BLANK, ""))
    assert repeats(Meme(with_bar(ORIGINAL)), Meme(ORIGINAL, " ".join(DIET)))


def test_a_caption_typed_again_is_a_repost_once_it_is_read():
    retyped = meme(*(caption.lower() for caption in DIET))
    assert repeats(Meme(retyped, " ".join(DIET).lower()), Meme(ORIGINAL, " ".join(DIET)))


@pytest.mark.parametrize(
    ("other", "same"),
    [
        ("MY DIET STARTSON M0NDAY NOBODY SAID WHICH YEAR imgflip.com", True),
        ("@lemon 12:40\nMy diet starts on Monday. Nobody said which year.\nReply Share", True),
        ("My diet starts on Monday. My fridge has other plans.", False),
        ("My diet starts", False),
        ("", False),
    ],
)
def test_the_same_words_are_told_through_misreadings_and_buttons(other, same):
    assert overlap(" ".join(DIET), other).is_same_joke == same


def test_a_few_labels_on_two_pictures_are_not_one_joke():
    assert not overlap("Expectation\nReality", "EXPECTATION\nREALITY").is_same_joke
