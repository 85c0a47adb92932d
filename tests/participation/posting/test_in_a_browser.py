"""The upload form in Chromium, against a real server and worker."""

import base64
import os
import signal

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import CHROMIUM, PHONE, launched
from tests.content.media.samples import photo, video

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed.")

SET_UP = """
from django.test import Client
from participation.posting.models import UploadLimits
from content.models import Subject
from members.models import Member
Subject.objects.create(name="Jokes").items.create(title="Instead of the starter pack", body="Ha.")
Subject.objects.create(name="Clips", kinds=["picture", "video"])
UploadLimits(picture_megabytes=1).save()
client = Client()
client.force_login(Member.objects.create_user("ann", approvals=10))
print(client.session.session_key)
"""
HAND_OVER = """([how, name, type, content]) => {
  const data = new DataTransfer();
  data.items.add(new File([Uint8Array.from(atob(content), c => c.charCodeAt(0))], name, {type}));
  const options = {bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data};
  document.body.dispatchEvent(new (how === "drop" ? DragEvent : ClipboardEvent)(how, options));
}"""
SEEK = """player => new Promise(done => {
  player.onseeked = () => done(player.currentTime);
  player.currentTime = 3;
})"""
PATIENCE = {"timeout": 90_000}


@pytest.fixture
def page(site):
    session = site.run("shell", "-c", SET_UP).stdout.split()[-1]
    with launched() as browser:
        page = browser.new_context(viewport=PHONE).new_page()
        page.context.set_default_timeout(PATIENCE["timeout"])
        cookie = {"name": "sessionid", "value": session, "domain": "127.0.0.1", "path": "/"}
        page.context.add_cookies([cookie])
        yield page


def hand_over(page, how, name, type, content):
    page.evaluate(HAND_OVER, [how, name, type, base64.b64encode(content).decode()])


def test_a_member_drops_pastes_is_refused_and_questioned_without_losing_anything(
    site, page, shared_data
):
    picture = (shared_data / "media" / "progressive.jpg").read_bytes()
    feedback = page.locator("[data-feedback]")
    with site.serving() as address:
        page.goto(f"{address}/add/")
        page.get_by_label("Title").fill("My find")
        hand_over(page, "drop", "huge.jpg", "image/jpeg", photo() + bytes(1_000_000))
        expect(feedback).to_contain_text("is 1 MB")

        hand_over(page, "drop", "broken.jpg", "image/jpeg", picture[:2000])
        page.get_by_role("button", name="Post it").click()
        expect(feedback).to_contain_text("damaged", **PATIENCE)

        hand_over(page, "paste", "find.jpg", "image/jpeg", picture)
        expect(page.locator(".preview img")).to_have_js_property("naturalWidth", 660)
        page.get_by_role("button", name="Post it").click()
        expect(page.locator("main h1")).to_have_text("My find", **PATIENCE)
        expect(page.get_by_text("the voting can begin")).to_be_visible()

        page.goto(f"{address}/add/")
        page.get_by_label("Title").fill("Found again")
        hand_over(page, "paste", "find.jpg", "image/jpeg", picture)
        page.get_by_label("Title").press("Enter")
        page.get_by_role("button", name="post it anyway").click()
        expect(page.locator("main h1")).to_have_text("Found again", **PATIENCE)


@pytest.mark.slow
def test_a_phones_video_survives_killing_the_site_and_then_plays_and_seeks(site, page):
    clip = video("libx265", "mov", frames=48, rotation=-90)
    with site.serving() as address:
        page.goto(f"{address}/add/")
        page.get_by_label("Title").fill("My clip")
        file = {"name": "IMG_1.MOV", "mimeType": "video/quicktime", "buffer": clip}
        page.get_by_label("Pictures, sound or video").set_input_files(file)
        with page.expect_response(f"{address}/add/") as reply:
            page.get_by_role("button", name="Post it").click()
        os.killpg(site.process.pid, signal.SIGKILL)
        assert reply.value.headers["x-next-page"] == "/me/"

    with site.serving() as address:
        page = page.context.new_page()
        page.goto(f"{address}/me/")
        expect(page.locator(".item-card img")).to_be_visible(**PATIENCE)
        page.get_by_role("link", name="My clip").click()
        player = page.locator("video")
        expect(player).to_have_js_property("videoHeight", 96, **PATIENCE)
        assert player.evaluate(SEEK) == 3
