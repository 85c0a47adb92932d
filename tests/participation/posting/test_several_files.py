"""Several files in one request: the form without JavaScript, and the share sheet."""

from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from selectolax.lexbor import LexborHTMLParser

from content.models import Item
from participation.posting.models import HeldUpload, UploadLimits
from tests.drawings import drawing


def picture(seed, padding=0, format="PNG"):
    content = BytesIO()
    drawing(seed).save(content, format)
    return SimpleUploadedFile(f"{seed}.png", content.getvalue() + bytes(padding))


def results_of(client, files, **fields):
    page = client.post("/add/", {"subject": "everything", "file": files} | fields)
    nodes = LexborHTMLParser(page.text).css("[data-result]")
    return {node.css_first("bdi").text(): node for node in nodes}


def hidden_fields(node):
    return [
        (field.attrs["name"], field.attrs["value"]) for field in node.css("[type=hidden][value]")
    ]


def test_a_picture_needs_no_title(author):
    assert author.post("/add/", {"subject": "everything", "file": picture(1)}).status_code == 302
    assert Item.objects.get().untitled


def test_each_file_has_its_own_result_and_a_repost_can_be_posted_anyway(author):
    again = picture(1, format="JPEG")
    again.name = "again.jpg"
    files = [picture(1), SimpleUploadedFile("<b>.svg", b"<svg/>"), again, picture(2)]
    results = results_of(author, files, source="Aunt", mature="on")
    assert {name: node.attrs["data-result"] for name, node in results.items()} == {
        "1.png": "posted", "<b>.svg": "refused", "again.jpg": "asked", "2.png": "posted",
    }  # fmt: skip
    author.post("/add/", dict(hidden_fields(results["again.jpg"])) | {"anyway": "on"})
    assert list(Item.objects.values_list("source", "mature")) == [("Aunt", True)] * 3
    assert not HeldUpload.objects.exists()


def test_a_file_past_a_limit_costs_only_itself(author):
    UploadLimits(
        picture_megabytes=1, sound_megabytes=1, video_megabytes=1, uploads_per_day=2
    ).save()
    files = [
        picture(1, 1_100_000),
        picture(2, 600_000),
        picture(3, 600_000),
        picture(4),
        picture(5),
    ]
    results = results_of(author, files)
    causes = ["1 MB", "It is up", "by itself", "It is up", "2 uploads a day"]
    for seed, cause in enumerate(causes, 1):
        assert cause in results[f"{seed}.png"].text()


def test_one_request_takes_twenty_files(author):
    results = results_of(author, [SimpleUploadedFile(str(number), b"?") for number in range(21)])
    assert [name for name, node in results.items() if "by itself" in node.text()] == ["20"]


def test_a_share_needs_no_token_and_posts_nothing_until_the_member_says_so(member, author):
    sheet = Client(enforce_csrf_checks=True, HTTP_SEC_FETCH_SITE="none")
    sheet.force_login(member)
    action = sheet.get("/manifest.webmanifest").json()["share_target"]["action"]
    page = sheet.post(action, {"file": [picture(1), picture(2)], "text": "Look"})
    assert (page.context["form"].initial["body"], Item.objects.count()) == ("Look", 0)
    author.post("/add/", {"subject": "everything", "held": page.context["held"]})
    assert Item.objects.count() == 2


@pytest.mark.parametrize("site", ["cross-site", "same-site"])
def test_another_site_cannot_share_in_a_members_name(author, site):
    reply = author.post("/add/shared/", {"file": picture(1)}, HTTP_SEC_FETCH_SITE=site)
    assert (reply.status_code, HeldUpload.objects.count()) == (403, 0)


def test_a_strangers_share_is_not_stored(client, uploads):
    assert "share it again" in client.post("/add/shared/", {"file": picture(1)}, follow=True).text
    assert not uploads.exists()
