from io import BytesIO

import pytest
from django.core.files.storage import default_storage
from PIL import Image, ImageChops, ImageStat

from content.media import screen_copies, storage
from content.media.fields import FOLDER
from content.models import Item, Status
from participation.posting.jobs import add_screen_copies
from tests.participation.posting.uploading import stored, uploaded
from voting.deleting import delete_items


def photo(size=(600, 400)):
    content = BytesIO()
    Image.effect_mandelbrot(size, (-2, -1, 1, 1), 30).convert("RGB").save(content, "JPEG")
    return content.getvalue()


def with_copies(author, content):
    item = uploaded(author, content)
    add_screen_copies()
    return Item.objects.get(pk=item.pk)


def test_the_worker_adds_lighter_copies_and_the_old_urls_keep_working(author, client, run_jobs):
    item = uploaded(author, photo())
    urls = (item.media_url, item.thumbnail_url)
    assert (item.screen_url, item.small_url) == urls
    before = [client.get(url).getvalue() for url in urls]
    run_jobs()
    item.refresh_from_db()

    assert [client.get(url).getvalue() for url in urls] == before
    for url, earlier in zip((item.screen_url, item.small_url), before, strict=True):
        response = client.get(url)
        copy = response.getvalue()
        assert response["Content-Type"] == "image/avif"
        assert len(copy) < len(earlier)
        change = ImageChops.difference(Image.open(BytesIO(copy)), Image.open(BytesIO(earlier)))
        assert max(ImageStat.Stat(change).mean) < 2
    assert item.screen_url in client.get(item.get_absolute_url()).text


@pytest.mark.parametrize(
    ("size", "on_a_phone"),
    [((1300, 650), (1080, 540)), ((200, 1300), (200, 1300)), ((3000, 200), (3000, 200))],
)
def test_a_copy_is_as_wide_as_a_phone_unless_it_is_a_strip(author, size, on_a_phone):
    item = with_copies(author, photo(size))
    with default_storage.open(FOLDER + item.screen_file) as file:
        assert Image.open(file).size == on_a_phone


def test_the_copies_are_withdrawn_and_deleted_with_their_item(author, client, uploads):
    item = with_copies(author, photo())
    assert len(stored(uploads)) == 4
    Item.objects.filter(pk=item.pk).change(status=Status.REMOVED)
    assert {client.get(url).status_code for url in (item.screen_url, item.small_url)} == {404}
    delete_items([item.pk])
    storage.sweep_now(item.stored_files)
    assert stored(uploads) == set()


def test_a_lost_or_damaged_file_does_not_hold_up_the_others(author, uploads):
    sound, broken = uploaded(author, photo()), uploaded(author, photo((300, 300)))
    default_storage.delete(FOLDER + broken.thumbnail_file)
    (uploads / FOLDER / broken.media_file).write_bytes(b"not a picture")
    add_screen_copies()
    assert not screen_copies.backlog().exists()
    assert Item.objects.get(pk=sound.pk).screen_file
    assert Item.objects.get(pk=broken.pk).screen_url == broken.media_url
