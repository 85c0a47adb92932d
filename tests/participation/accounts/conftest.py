from io import BytesIO

import pytest
from PIL import Image

from participation.posting.drafts import Draft
from participation.posting.submissions import post, prepare
from tests.cast import make_subject


@pytest.fixture
def photo(member, uploads):
    """A picture that `member` uploaded."""
    file = BytesIO()
    Image.radial_gradient("L").save(file, "PNG")
    file.seek(0)
    subject = make_subject("Photos", kinds=["picture"])
    return post(prepare(Draft(title="A private view", file=file)), subject, member).item
