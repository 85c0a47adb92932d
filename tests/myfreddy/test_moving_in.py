"""A group moves in, on phones: Chromium against a real server with two web processes."""

import re
from io import BytesIO

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import CHROMIUM, PHONE, launched
from tests.browser.test_every_page import faults_of
from tests.cast import PASSWORD
from tests.chat_exports import MEME_CLUB, telegram_export
from tests.drawings import drawing
from tests.servers import Site, new_database, wait_for

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed.")

PATIENCE = {"timeout": 90_000}
# A share sheet sends the same request as this form does: it has no CSRF token.
SHARE_FORM = """target => {
  const form = Object.assign(document.createElement("form"), target, {id: "sheet"});
  form.innerHTML = '<input type="file" name="file"><input name="text" value="Look at this">';
  document.body.append(form);
}"""
NOTE_SHARES = """
navigator.canShare = () => true;
navigator.share = async ({url, files = []}) => {
  window.shared = {url, files: files.map(file => [file.type.split("/")[0], file.size > 0])};
};
"""


def picture(seed, format="PNG"):
    content = BytesIO()
    drawing(seed).save(content, format)
    name, kind = f"{seed}.{format.lower()}", f"image/{format.lower()}"
    return {"name": name, "mimeType": kind, "buffer": content.getvalue()}


@pytest.fixture(scope="module")
def new_phone():
    faults = []

    def new_phone(**options):
        phone = browser.new_context(viewport=PHONE, is_mobile=True, has_touch=True, **options)
        page = phone.new_page()
        page.context.set_default_timeout(PATIENCE["timeout"])
        page.on("pageerror", lambda error: faults.append(error))
        return page

    with launched() as browser:
        yield new_phone
    assert faults == []


@pytest.fixture(scope="module")
def club(tmp_path_factory, new_phone):
    """A private site, set up by its link, with an imported chat."""
    folder = tmp_path_factory.mktemp("club")
    with new_database() as database_url:
        site = Site(folder / "site", database_url, MYFREDDY_READ_PICTURES="off")
        with site.serving("--no-starter-pack", "--workers", "2") as site.url:
            link = wait_for(lambda: re.search(r"http\S+/setup/#(\S+)", site.log.read_text()))
            site.admin = page = new_phone(timezone_id="Europe/Athens")
            sent = []
            page.on("request", lambda request: sent.append(f"{request.url} {request.headers}"))
            page.goto(link[0])
            assert faults_of(page) == []
            expect(page.get_by_label("Time zone")).to_have_value("Europe/Athens")
            page.get_by_label("Name", exact=True).fill("boss")
            for field in page.locator("[type=password]").all():
                field.fill(PASSWORD)
            page.get_by_label("Private: members only").check()
            page.get_by_role("button", name="Open the site").tap()
            expect(page.get_by_text("Your site is ready")).to_be_visible(**PATIENCE)
            assert [request for request in sent if link[1] in request] == []
            assert site.log.read_text().count(link[1]) == 1
            site.run(
                "import_items", telegram_export(folder / "chat", MEME_CLUB), "--subject", "Memes"
            )
            yield site


def sign_in(page):
    page.get_by_label("Name or mail address").fill("boss")
    page.locator("[type=password]").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").tap()


def test_an_invited_author_claims_their_posts_and_adds_a_picture_in_three_taps(club, new_phone):
    club.admin.goto(f"{club.url}/admin/imports/importedauthor/?q=Maria")
    old_posts = int(club.admin.locator(".field-items").inner_text())
    club.admin.get_by_role("link", name="Invite", exact=True).click()
    club.admin.get_by_role("button", name="Make a link").click()
    link = club.admin.get_by_label("The link", exact=True).input_value()

    page = new_phone()

    def tap(control):
        """At its place on the screen, without scrolling to it."""
        expect(control).to_be_in_viewport(ratio=0.9, timeout=20_000)
        box = control.bounding_box()
        page.touchscreen.tap(box["x"] + 30, box["y"] + box["height"] / 2)

    page.goto(link)
    expect(page.locator("[type=password]")).to_be_focused()
    page.keyboard.type(PASSWORD)
    tap(page.get_by_role("button", name="Claim my posts"))
    page.wait_for_url("**/add/")
    with page.expect_file_chooser() as chooser:
        tap(page.get_by_label("Pictures, sound or video"))
    chooser.value.set_files(picture(100))
    tap(page.get_by_role("button", name="Post it"))

    expect(page.get_by_text("the voting can begin")).to_be_visible(**PATIENCE)
    expect(page.get_by_text("Added by Maria_K")).to_be_visible()
    page.goto(f"{club.url}/me/")
    assert page.locator(".item-card").count() == old_posts + 1 > 1


def test_twenty_pictures_go_in_one_go_each_with_its_own_result(club):
    page = club.admin
    page.goto(f"{club.url}/add/")
    broken = picture(218) | {"buffer": b"no picture"}
    files = [*map(picture, range(200, 218)), broken, picture(200, "JPEG")]
    page.locator("[type=file]").set_input_files(files)
    page.get_by_role("button", name="Post all 20").tap()
    expect(page.locator("[data-results]")).to_be_focused(**PATIENCE)
    results = page.locator("[data-result]").evaluate_all("all => all.map(n => n.dataset.result)")
    assert results == ["refused", "asked"] + ["posted"] * 18
    expect(page.get_by_role("heading", name="Posted: 18 of 20")).to_be_in_viewport()
    assert page.locator("[type=file]").evaluate("n => [...n.files].map(f => f.name)") == ["218.png"]
    assert faults_of(page) == []
    page.get_by_role("button", name="post it anyway").tap()
    expect(page.locator("[data-result=posted]")).to_have_count(19, **PATIENCE)


def test_what_is_shared_to_the_app_survives_an_expired_session_and_signing_in(club, new_phone):
    page = new_phone()
    page.goto(f"{club.url}/accounts/signup/")
    assert faults_of(page) == []
    chromium = page.context.new_cdp_session(page)
    manifest = chromium.send("Page.getAppManifest")
    assert manifest["errors"] == []
    obstacles = chromium.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {obstacle["errorId"] for obstacle in obstacles} <= {"in-incognito"}
    page.evaluate("navigator.serviceWorker.ready")

    target = page.request.get(manifest["url"]).json()["share_target"]
    page.evaluate(SHARE_FORM, {name: target[name] for name in ("action", "method", "enctype")})
    page.locator("#sheet [type=file]").set_input_files(picture(300))
    page.context.add_cookies([{"name": "sessionid", "value": "expired0" * 4, "url": club.url}])
    page.locator("#sheet").evaluate("form => form.submit()")
    page.wait_for_url(re.compile("next=/add/shared/"))
    sign_in(page)
    expect(page.locator(".preview img")).to_have_js_property("naturalWidth", 400, **PATIENCE)
    page.get_by_role("button", name="Post it").tap()
    expect(page.locator(".item .text")).to_have_text("Look at this", **PATIENCE)
    assert page.evaluate("caches.open('shares').then(shares => shares.keys())") == []


def test_send_opens_the_share_sheet_with_the_picture_only_where_the_site_is_open(club):
    page = club.admin
    page.add_init_script(NOTE_SHARES)
    page.goto(f"{club.url}/add/")
    page.locator("[type=file]").set_input_files(picture(400))
    page.get_by_role("button", name="Post it").tap()
    page.wait_for_url("**/i/*/")

    def shared():
        page.reload()
        page.get_by_role("link", name="Send", exact=True).tap()
        return page.wait_for_function("() => window.shared").json_value()

    assert shared() == {"url": page.url, "files": []}
    club.run("access", "open")
    assert wait_for(lambda: shared()["files"]) == [["image", True]]
    club.run("access", "private")
