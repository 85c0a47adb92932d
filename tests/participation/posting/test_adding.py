from io import BytesIO

import av
import pytest
from django.test import Client
from PIL import Image

from content.models import Item, Status
from directory.topics import topic_at
from participation.posting.models import UploadLimits
from tests.cast import at_once, client_of, make_item, make_member, make_subject
from tests.content.media.samples import photo, saved
from tests.participation.posting.uploading import JOKE, stored, upload, uploaded


@pytest.mark.slow
def test_every_sample_file_uploads_and_is_served(author, shared_data, run_jobs):
    paths = [path for path in (shared_data / "media").rglob("*.*") if path.suffix != ".tsv"]
    assert len(paths) > 50
    for path in paths:
        item = uploaded(author, path.read_bytes(), title=path.name, name="misleading.jpg")
        assert item.kind == (
            path.name[:5] if path.name.startswith(("sound", "video")) else "picture"
        )
    run_jobs()
    for item in Item.objects.all():
        content = BytesIO(Client().get(item.media_url).getvalue())
        if item.kind == "picture":
            assert Image.open(content).size == (item.width, item.height)
        else:
            assert av.open(content).duration / av.time_base == pytest.approx(item.duration, abs=0.2)


def test_a_joke_is_published_as_typed(author, member):
    body = "  <b>indented</b>\r\n\r\n& done "
    item = uploaded(author, title=" =1+1 ", body=f"\r\n{body}", source="Gran", mature="on")
    assert (item.title, item.body) == ("=1+1", "  <b>indented</b>\n\n& done")
    assert (item.uploader, item.source, item.mature) == (member, "Gran", True)
    assert "&lt;b&gt;indented" in Client().get(item.get_absolute_url()).text


def test_a_newcomers_upload_waits_for_approval(newcomer):
    item = uploaded(client_of(newcomer), photo())
    assert item.status == Status.WAITING
    assert Client().get(item.get_absolute_url()).status_code == 404


def test_a_visitor_is_asked_to_sign_in_and_nothing_is_stored(uploads):
    response = upload(Client(), photo())
    assert "login" in response.url
    assert not response.wsgi_request.FILES
    assert not stored(uploads)


@pytest.mark.parametrize(
    ("content", "fields", "message"),
    [
        (b"<svg/>", {}, "not supported"),
        (b"", {}, "is empty"),
        (photo()[:300], {}, "damaged"),
        (photo(), {"subject": "jokes"}, "does not take this kind"),
        (photo(), {"subject": "nowhere"}, "valid choice"),
        (photo(), {"topic": str(2**70)}, "no such topic"),
        (photo(), {"title": "x" * 201}, "at most 200"),
        (photo(), {"description": "x" * 2001}, "the limit is 2000"),
        (None, {"body": "x" * 20_001}, "the limit is 20000"),
        (None, {"body": "a\0b"}, "Null characters"),
        (None, {"body": " \n"}, "nothing to post"),
        (None, {"held": "../../secret_key"}, "choose it again"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause_and_keeps_what_was_typed(
    author, jokes, uploads, content, fields, message
):
    page = upload(author, content, source="My aunt", **fields).text
    assert message in page
    assert 'value="My aunt"' in page
    assert not Item.objects.exists()
    assert not stored(uploads)


def test_a_member_is_not_sent_to_another_subject_when_none_would_do(author, everything, jokes):
    everything.delete()
    page = upload(author, photo(), subject="jokes").text
    assert "No subject takes this kind of item (picture)" in page


def test_a_file_past_every_limit_is_dropped_as_it_arrives(author):
    UploadLimits(picture_megabytes=1, sound_megabytes=1, video_megabytes=1).save()
    response = upload(author, photo() + bytes(1_100_000), body="Still here")
    assert not response.wsgi_request.FILES
    assert "is 1 MB" in response.text
    assert "Still here" in response.text
    assert not Item.objects.exists()


def test_the_admin_edits_the_limits_and_the_form_states_them(author):
    admin = client_of(make_member("admin", is_staff=True, is_superuser=True))
    address = "/admin/posting/uploadlimits/1/change/"
    admin.post(address, admin.get(address).context["adminform"].form.initial | {"sound_minutes": 7})
    assert "200 MB and 7 minutes" in author.get("/add/").text


def test_deleting_does_not_reset_the_daily_limit(author):
    UploadLimits(uploads_per_day=1).save()
    author.post(f"/i/{uploaded(author, body='One').pk}/delete/")
    assert "limit of 1 uploads a day" in upload(author, body="Two").text


@pytest.mark.django_db(transaction=True)
def test_a_double_click_posts_once(member, uploads):
    clients = [client_of(member) for _ in range(4)]
    responses = at_once(*[lambda c=client: upload(c, photo(), anyway="on") for client in clients])
    item = Item.objects.get()
    assert {response.url for response in responses} == {item.get_absolute_url()}
    assert stored(uploads) == set(item.stored_files)


def test_a_duplicate_of_a_waiting_item_does_not_reveal_it(author, newcomer):
    uploaded(client_of(newcomer), body=JOKE)
    assert "sent this very item already" in upload(author, body=JOKE).text


def test_a_likely_repost_is_questioned_and_can_be_posted_anyway(author, everything):
    original = make_item(everything, "The quick snail", JOKE)
    page = upload(author, body=JOKE.upper()).text
    assert original.get_absolute_url() in page
    assert Item.objects.count() == 1
    assert uploaded(author, body=JOKE.upper()) != original


@pytest.fixture
def ticket(author, shared_data):
    """From the question about a smaller copy of a picture that is on the site."""
    picture = Image.open(shared_data / "media" / "progressive.jpg")
    uploaded(author, saved(picture, "JPEG"))
    return upload(author, saved(picture.reduce(2), "PNG"), title="Again").context["held"]


def test_a_questioned_picture_need_not_be_sent_twice(author, ticket, uploads):
    assert uploaded(author, title="Again", held=ticket).width == 330
    assert stored(uploads) == {name for item in Item.objects.all() for name in item.stored_files}


def test_a_held_picture_is_nobody_elses_and_is_swept_away(
    ticket, newcomer, uploads, run_jobs_hours_later
):
    assert "choose it again" in upload(client_of(newcomer), held=ticket, anyway="on").text
    assert len(stored(uploads)) == 3
    run_jobs_hours_later()
    assert stored(uploads) == set(Item.objects.get().stored_files)


def test_the_chosen_topic_is_kept(author):
    topic = topic_at("Animals/Snails")
    assert uploaded(author, body=JOKE, topic=topic.pk).filing.topic == topic


def test_add_yours_opens_on_the_subject_it_was_pressed_in(author, jokes):
    assert '<option value="jokes" selected>' in author.get("/add/?subject=jokes").text


@pytest.mark.parametrize(("language", "slug"), [("en", "everything"), ("el", "anekdota")])
def test_the_form_starts_on_a_subject_in_the_page_s_language(member, language, slug):
    make_subject("Ανέκδοτα", slug="anekdota", language="el")
    page = client_of(member, HTTP_ACCEPT_LANGUAGE=language).get("/add/")
    assert f'<option value="{slug}" selected>' in page.text


def test_a_first_post_goes_where_members_post_and_not_to_the_starter_pack(member, jokes):
    make_item(jokes), make_item(jokes)
    make_item(make_subject("Memes"), uploader=make_member("maria"))
    assert client_of(member).get("/add/").context["form"].initial["subject"] == "memes"
