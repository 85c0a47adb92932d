from io import BytesIO

import pytest
from PIL import Image, ImageDraw, ImageStat
from selectolax.lexbor import LexborHTMLParser

from content.models import Item, Status
from members.visitors import change_preferences
from participation.posting.drafts import Draft
from participation.posting.submissions import post, prepare
from tests.cast import client_of, make_item, make_subject, visitor_behind


def tags(client, item):
    page = LexborHTMLParser(client.get(item.get_absolute_url()).text)
    return {tag.attrs["property"]: tag.attrs["content"] for tag in page.css("head [property]")}


def card(client, item):
    return Image.open(BytesIO(client.get(f"/i/{item.pk}/preview.jpg").content))


def striped(size, **fields):
    picture, file = Image.new("L", size, "white"), BytesIO()
    for x in range(0, size[0], 24):
        ImageDraw.Draw(picture).rectangle((x, 0, x + 11, size[1]), "black")
    picture.save(file, "PNG")
    file.seek(0)
    submission = prepare(Draft(title="Stripes", file=file, **fields))
    return post(submission, make_subject("Comics", kinds=["picture"])).item


def test_a_link_unfurls_with_title_and_picture_but_no_punchline(client, jokes, settings):
    settings.SITE_URL = "https://fun.example.org"
    item = make_item(jokes, title='"><b>Why?', body="Because of the punchline.")
    found = tags(client, item)
    assert found["og:title"] == '"><b>Why?'
    assert found["og:url"] == f"https://fun.example.org/i/{item.pk}/"
    assert found["og:image"] == f"https://fun.example.org/i/{item.pk}/preview.jpg"
    assert "punchline" not in str(found)
    assert card(client, item).size == (600, 315)


def test_a_title_that_is_the_whole_joke_is_cut_short(client, jokes):
    joke = "My ladder left me for higher things."
    assert tags(client, make_item(jokes, joke, joke))["og:title"] == "My ladder left…"


@pytest.mark.parametrize(
    ("size", "opening", "ending"),
    [((900, 300), (50, 150), (300, 150)), ((600, 600), (180, 60), (180, 230))],
)
def test_a_comics_ending_is_blurred(client, db, uploads, size, opening, ending):
    picture = card(client, striped(size)).convert("L")

    def contrast(x, y):
        return ImageStat.Stat(picture.crop((x, y, x + 40, y + 20))).stddev[0]

    assert contrast(*opening) > 80
    assert contrast(*ending) < 5


@pytest.mark.parametrize("size", [(1, 1), (4000, 2), (2, 4000)])
def test_a_picture_of_any_shape_has_a_card(client, db, uploads, size):
    assert card(client, striped(size)).size == (600, 315)


def test_a_mature_item_stays_veiled_whoever_asks(client, jokes, uploads):
    item = striped((600, 600), mature=True)
    change_preferences(visitor_behind(client), show_mature=True)
    assert "Stripes" not in str(tags(client, item))
    assert card(client, item).tobytes() == card(client, make_item(jokes)).tobytes()


def test_what_is_not_public_has_no_preview_even_for_a_moderator(moderator, uploads):
    item, client = striped((600, 600)), client_of(moderator)
    assert not client.get(f"/i/{item.pk}/preview.jpg").cookies
    Item.objects.all().change(status=Status.REMOVED)
    assert tags(client, item) == {}
    assert client.get(f"/i/{item.pk}/preview.jpg").status_code == 404
    assert client.get(f"/i/{item.pk}/share/").status_code == 404


def test_a_cached_preview_outlives_a_removal_by_no_more_than_a_minute(client, jokes):
    reply = client.get(f"{make_item(jokes).get_absolute_url()}preview.jpg")
    assert reply["Cache-Control"] == "public, max-age=60"
