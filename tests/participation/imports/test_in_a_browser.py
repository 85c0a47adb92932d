"""The admin's import in Chromium on a phone, against a real server and worker."""

import base64
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.chromium import CHROMIUM, PHONE, launched
from tests.chat_exports import MEME_CLUB, telegram_export, zipped

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed.")

FILES = Path(__file__).parent / "files"
SET_UP = f"""
from django.core.management import call_command
from django.test import Client
from members.models import Member
for name in ("ascii_art.json", "right_to_left.json"):
    call_command("import_items", {str(FILES)!r} + "/" + name, "--subject", "Jokes")
client = Client()
client.force_login(Member.objects.create_superuser("admin"))
print(client.session.session_key)
"""
DROP = """content => {
  const dataTransfer = new DataTransfer();
  const bytes = Uint8Array.from(atob(content), c => c.charCodeAt(0));
  dataTransfer.items.add(new File([bytes], "chat.zip"));
  document.body.dispatchEvent(new DragEvent("drop", {bubbles: true, dataTransfer}));
}"""
LEFT_EDGES = """element => [...element.textContent].map((_, at) => {
  const range = new Range();
  range.setStart(element.firstChild, at);
  range.setEnd(element.firstChild, at + 1);
  return Math.round(range.getBoundingClientRect().left);
})"""
PATIENCE = 90_000


def check_page(page):
    expect(page.locator("#content")).to_be_visible()
    page.wait_for_load_state()
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert Axe().run(page, "#content").response["violations"] == []


def left_edges(page, selector):
    text = page.locator(selector)
    return text.text_content(), text.evaluate(LEFT_EDGES)


@pytest.mark.slow
def test_texts_look_as_written_and_a_chat_is_dropped_imported_and_undone(site, tmp_path):
    session = site.run("shell", "-c", SET_UP).stdout.split()[-1]
    export = zipped(telegram_export(tmp_path / "chat", MEME_CLUB)).read_bytes()
    with site.serving() as url, launched() as browser:
        page = browser.new_page(base_url=url, viewport=PHONE)
        page.set_default_timeout(PATIENCE)
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": url}])

        page.goto("/i/1/")
        cat, edges = left_edges(page, ".item pre")
        assert edges[cat.index("_")] == edges[cat.index(".")] == edges[cat.index("^")]
        page.goto("/i/2/")
        hebrew, edges = left_edges(page, ".item .text")
        assert edges[hebrew.index("?")] < edges[hebrew.index("?") - 1] < edges[0]

        page.goto("/admin/imports/import/add/")
        check_page(page)
        page.evaluate(DROP, base64.b64encode(export).decode())
        page.get_by_label("Publish this chat").check()
        check_page(page)
        page.get_by_role("button", name="Import").click()
        expect(page.get_by_role("status")).to_contain_text("2 added", timeout=PATIENCE)
        check_page(page)
        page.get_by_role("link", name="Undo").click()
        check_page(page)
        page.get_by_role("button", name="Yes, undo it").click()
        expect(page.get_by_text("is being undone")).to_be_visible()
