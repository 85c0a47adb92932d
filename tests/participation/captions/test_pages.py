from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from content.models import Item, Status
from participation.captions.drawing import Caption
from participation.captions.posting import post_caption
from participation.posting.models import HeldUpload
from participation.reposts.check import flag_reposts
from tests.cast import client_of

FIELDS = {"top": "When you zoom in", "bottom": "Και είναι το ίδιο", "subject": "memes"}


@pytest.fixture
def author(member):
    return client_of(member)


def test_a_caption_credits_its_original_which_lists_it(author, client, original):
    page = f"/i/{original.pk}/caption/"
    assert page in client.get(original.get_absolute_url()).text
    response = author.post(page, FIELDS)
    made = original.captions.get()
    assert response.url == made.get_absolute_url()
    assert "The original and its captions" in client.get(response.url).text
    for url in (page, f"/i/{made.pk}/caption/"):
        context = client.get(url).context
        assert (context["original"], context["captions"]) == (original, [made])


def test_a_caption_is_no_repost_of_its_original_or_of_other_captions(original, member):
    words = "this is the long joke that the original picture has been telling everybody all along"
    Item.objects.filter(pk=original.pk).change(picture_text=words)
    original.refresh_from_db()
    made = [post_caption(original, Caption.bar(text), member).item.pk for text in ("Me", "You")]
    assert flag_reposts(made) == {}


def test_a_preview_needs_no_script_and_posts_nothing(author, original):
    response = author.post(f"/i/{original.pk}/caption/", FIELDS | {"preview": "1"})
    assert 'src="data:image/webp;base64,' in response.text
    assert Item.objects.count() == 1


def test_a_newcomers_caption_waits_and_is_not_listed(client, newcomer, original):
    client_of(newcomer).post(f"/i/{original.pk}/caption/", FIELDS)
    assert original.captions.get().status == Status.WAITING
    assert client.get(f"/i/{original.pk}/caption/").context["captions"] == []


def test_a_stranger_is_asked_to_sign_in(client, original):
    assert "/accounts/login/" in client.post(f"/i/{original.pk}/caption/", FIELDS).url
    assert Item.objects.count() == 1


@pytest.mark.parametrize(("top", "message"), [("", "Write a caption"), ("ha 😂", "picture: 😂")])
def test_the_form_says_what_is_wrong(author, original, top, message):
    fields = {"top": top, "subject": "memes"}
    assert message in author.post(f"/i/{original.pk}/caption/", fields).text


def test_the_live_preview_has_the_pictures_shape(author):
    query = {"top": "Hi", "width": 4000, "height": 3000}
    layer = author.get("/caption/lettering.webp", query).content
    assert Image.open(BytesIO(layer)).size == (640, 480)
    assert author.get("/caption/lettering.webp", query | {"width": 1}).status_code == 400


def test_ones_own_photo_is_sent_once_previewed_and_posted(author, subject, photo):
    file = SimpleUploadedFile("me.jpg", photo)
    preview = author.post("/caption/", FIELDS | {"file": file, "preview": "1"})
    assert 'src="data:image/jpeg;base64,' in preview.text
    assert not Item.objects.exists()

    author.post("/caption/", FIELDS | {"held": preview.context["held"], "in_bar": "on"})
    item = Item.objects.get()
    assert (item.caption_of, item.picture_text) == (None, "When you zoom in\nΚαι είναι το ίδιο")
    assert item.height > 480
    assert not HeldUpload.objects.exists()


@pytest.mark.parametrize(("size", "frames"), [((500, 20), 1), ((40, 40), 2)])
def test_a_strip_or_an_animation_is_refused_with_the_reason(author, subject, size, frames):
    first, *others = (Image.new("L", size, 200 * n) for n in range(frames))
    content = BytesIO()
    first.save(content, "GIF", save_all=True, append_images=others)
    file = SimpleUploadedFile("me.gif", content.getvalue())
    assert "Only a still picture" in author.post("/caption/", FIELDS | {"file": file}).text
