"""The worker reads pictures, with the real networks, and the site uses their words."""

import subprocess
import sys

import pytest
from django.core.management import call_command
from django.test import Client

from content.media.fields import FOLDER
from content.models import Item
from content.reading.models import Reading, text_boxes, unread_items
from content.visibility import is_visible
from members.preferences import Preferences
from participation.posting import reading
from participation.posting.titles import title_from_picture
from participation.reposts.models import Suspicion
from recommend.ocr.process import ReaderProcess, ReaderStoppedError
from tests.cast import client_of, make_item, make_member
from tests.content.media.samples import saved, video
from tests.memes import DIET, PLANTS, card, meme
from tests.participation.posting.uploading import upload, uploaded


@pytest.fixture(autouse=True)
def _reading(settings, onnx_runtime):
    settings.READ_PICTURES = True


def picture(client, image, **fields):
    return uploaded(client, saved(image, "PNG"), **fields)


def flags():
    return dict(Suspicion.objects.open().values_list("item", "original"))


def test_a_meme_is_up_at_once_and_then_found_titled_described_and_muted_by_its_words(
    author, run_jobs
):
    item = picture(author, meme(*DIET))
    Item.objects.filter(pk=item.pk).change(untitled=True, title=item.default_title)
    assert item.is_published
    assert not item.picture_text
    run_jobs()

    item.refresh_from_db()
    assert item.title == "MY DIET STARTS ON MONDAY"
    [found] = Client().get("/api/search?q=diet+year").json()["results"]
    assert (found["id"], found["words"]) == (item.pk, "\n".join(DIET))
    assert f'alt="{item.picture_text}"' in Client().get(item.get_absolute_url()).text
    assert not is_visible(item, Preferences(muted_words=("year",)))
    top, bottom = text_boxes(item.pk)
    assert 0 <= top[1] < top[3] < 0.2 < 0.8 < bottom[1] < bottom[3] <= 1


def test_the_backlog_has_animations_videos_and_files_that_cannot_be_read(author, uploads, run_jobs):
    frames = [card(DIET[0]), card(DIET[0], "", "", DIET[1])]
    animation = uploaded(author, saved(frames[0], "WEBP", save_all=True, append_images=frames[1:]))
    clip = uploaded(author, video(size=(480, 200), picture=card("Wait for it")))
    damaged, typed = picture(author, meme("A", "B", 3)), picture(author, meme(*PLANTS, 4))
    (uploads / FOLDER / damaged.media_file).write_bytes(b"no longer a picture")
    Item.objects.filter(pk=typed.pk).change(picture_text="Typed first")
    admin = client_of(make_member("admin", is_staff=True, is_superuser=True))
    assert "waiting to be read" in admin.get("/admin/reading/reading/").text
    run_jobs()

    assert dict(Item.objects.published().values_list("pk", "picture_text")) == {
        animation.pk: "\n".join(DIET),
        clip.pk: "Wait for it",
        damaged.pk: "",
        typed.pk: "Typed first",
    }
    assert set(Item.objects.values_list("title", flat=True)) == {"My title"}
    page = admin.get("/admin/reading/reading/").text
    assert "0 waiting to be read" in page
    assert "UnidentifiedImageError" in page


def test_reposts_go_by_the_words_and_waiting_pairs_are_checked_again(author, everything, run_jobs):
    original = picture(author, meme(*DIET))
    assert upload(author, saved(meme(*PLANTS), "PNG")).status_code == 302
    new_joke = Item.objects.latest("pk")
    screenshot = picture(author, card(*(line.capitalize() for line in DIET)))
    text = make_item(everything, "Plants", "I talk to my plants daily. They asked for a lawyer.")
    paired = picture(author, meme("", "", 5))
    Suspicion.objects.create(item=new_joke, original=original, likeness=0.9)
    Suspicion.objects.create(item=paired, original=original, likeness=None)
    run_jobs()

    assert flags() == {screenshot.pk: original.pk, text.pk: new_joke.pk, paired.pk: original.pk}
    asked = upload(author, body="My diet starts on Monday, nobody said which year!")
    assert asked.context["originals"] == [original, screenshot]
    asked = upload(author, saved(meme(*PLANTS).rotate(90, expand=True), "JPEG"))
    assert asked.context["originals"] == [new_joke]


def test_an_import_reports_the_same_words_but_not_the_same_template(tmp_path):
    (folder := tmp_path / "memes").mkdir()
    for name, image in {"a": meme(*DIET), "b": meme(*PLANTS), "c": card(*DIET)}.items():
        image.save(folder / f"{name}.png")
    call_command("import_items", folder, "--subject", "Memes", "--report", tmp_path / "report.csv")
    first, _, last = Item.objects.order_by("pk")
    assert flags() == {last.pk: first.pk}
    assert (tmp_path / "report.csv").read_text().count("repost") == 1


def test_a_picture_that_kills_the_reader_is_passed_over(author, monkeypatch, run_jobs):
    good, fatal = picture(author, meme(*DIET)), picture(author, card("Boom", size=(333, 100)))
    read = ReaderProcess.read

    def read_or_die(self, frame):
        if frame.width == 333:
            self._process.kill()
        return read(self, frame)

    monkeypatch.setattr(ReaderProcess, "read", read_or_die)
    run_jobs()
    assert "stopped" in Reading.objects.get(item=fatal).error
    assert Reading.objects.get(item=good).text == "\n".join(DIET)


def test_a_reader_that_cannot_start_leaves_the_backlog_for_later(author, monkeypatch):
    item = picture(author, meme(*DIET))
    monkeypatch.setattr(sys, "executable", "false")
    with pytest.raises(ReaderStoppedError):
        reading.read_batch()
    assert list(unread_items()) == [item]


def test_neither_the_web_process_nor_the_worker_loads_the_networks(site):
    script = (
        "import sys, django; django.setup(); import myfreddy.urls, runtime.worker;"
        "runtime.worker.Worker(); print({'onnxruntime', 'cv2', 'rapidocr'} & {*sys.modules})"
    )
    done = subprocess.run([sys.executable, "-c", script], env=site.environment, capture_output=True)
    assert done.stdout == b"set()\n", done.stderr


@pytest.mark.parametrize(
    ("words", "title"),
    [
        ("MY CAT\nHAS OPENED A SECOND BANK ACCOUNT\nimgflip.com", "MY CAT"),
        (
            "Lemon Smith @lemon\n12:40\nI finally fixed the tap. Now it rains.",
            "I finally fixed the…",
        ),
        ("Πού είναι το τάπερ;\nΣτο Βερολίνο", "Πού είναι το τάπερ"),
        ("Me:\nFreshly squeezed", ""),
        ("", ""),
    ],
)
def test_a_title_never_gives_the_punchline_away(words, title):
    assert title_from_picture(words).rstrip(";") == title
