from io import BytesIO

import pytest
from PIL import Image

from content.models import Kind
from participation.posting.drafts import Draft
from participation.posting.submissions import post, prepare
from tests.cast import make_subject


@pytest.fixture
def subject(db, uploads):
    return make_subject("Memes", kinds=[Kind.PICTURE])


@pytest.fixture
def photo():
    picture = Image.effect_mandelbrot((400, 300), (-2, -1, 1, 1), 30).point(lambda v: 60 + v // 2)
    content = BytesIO()
    picture.convert("RGB").save(content, "JPEG")
    return content.getvalue()


@pytest.fixture
def original(subject, photo):
    draft = Draft(title="A fractal", source="The maths club", file=BytesIO(photo))
    return post(prepare(draft), subject).item
