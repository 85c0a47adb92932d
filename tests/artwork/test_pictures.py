import json
from itertools import combinations

import numpy as np
import pytest
from PIL import Image

from artwork.cast import read
from artwork.render import STARTER, STATIC, alternative_text


@pytest.fixture(scope="module")
def faces():
    return {path: np.asarray(Image.open(path)) for path in (STATIC / "freddy").iterdir()}


def test_every_pose_is_rendered_small_transparent_and_whole(faces):
    assert {path.stem for path in faces} == set(read("poses.toml"))
    assert len(faces) > 50
    for path, pixels in faces.items():
        assert path.stat().st_size <= 10_000, path.name
        assert pixels.shape == (256, 256, 4)
        alpha = pixels[..., 3]
        assert max(alpha[[0, -1]].max(), alpha[:, [0, -1]].max()) < 128, f"{path.name} is cut off"


def test_any_two_faces_differ_visibly_at_the_size_of_the_page(faces):
    def on_page(pixels):
        page = Image.new("RGBA", (256, 256), "grey")
        page.alpha_composite(Image.fromarray(pixels))
        return np.asarray(page.resize((96, 96)), dtype=np.int16)

    small = {path.stem: on_page(pixels) for path, pixels in faces.items()}
    for one, other in combinations(small, 2):
        changed = (np.abs(small[one] - small[other]).max(axis=2) > 40).mean()
        assert changed > 0.03, (one, other)


@pytest.mark.parametrize("language", ["en", "el"])
def test_the_starter_pack_holds_every_gag_with_its_words_as_alternative_text(language):
    subjects = json.loads((STARTER / "pictures.json").read_text(encoding="utf-8"))
    items = [item for each in subjects if each["language"] == language for item in each["items"]]
    gags = read(f"gags/{language}.toml")
    expected = [alternative_text(gag) for gag in gags["pictures"] + gags["comics"]]
    assert [item["description"] for item in items] == expected
    assert len(items) >= 66
    assert all((STARTER / item["file"]).stat().st_size < 70_000 for item in items)
