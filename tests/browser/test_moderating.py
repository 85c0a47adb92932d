import re

from playwright.sync_api import expect

from participation.moderation.views import log
from tests.browser.sample_site import PICTURE
from tests.browser.steps import open_item_menu


def test_the_queue_is_worked_without_a_mouse(open_page):
    page = open_page("moderator")
    page.goto("/moderation/")
    upload = page.locator("[data-entry]", has_text="A second tangerine")
    expect(upload.locator("img")).to_have_js_property("naturalWidth", 900)

    def press(*keys):
        with page.expect_navigation():
            for key in keys:
                page.keyboard.press(key)

    for keys in (["a"], ["2"], ["r", "N", "o", "Enter"]):
        page.goto("/moderation/")
        press("j", *keys)
        expect(upload).to_have_count(0)
        press("u")
        expect(upload).to_have_count(1)


def test_someone_who_cannot_view_a_picture_moves_on(page):
    page.goto(f"/i/{PICTURE}/")
    open_item_menu(page)
    page.get_by_role("button", name="I can’t view this").click()
    expect(page).to_have_url(re.compile(rf"/i/(?!{PICTURE})\d+/$"))
    expect(page.locator(".item .tag")).to_have_text("Oddments")


def test_the_place_is_kept_and_keys_turn_the_page(open_page):
    page = open_page("moderator")
    current = page.locator("[data-entry].current")

    def press(keys):
        with page.expect_navigation():
            page.keyboard.type(keys)

    page.goto("/moderation/")
    third, fourth = page.locator("[data-entry] h2").all_inner_texts()[2:4]
    page.keyboard.type("jj")
    for _ in range(log.PAGE_SIZE):
        press("a")
        expect(current.locator("h2")).to_have_text(fourth)
        press("u")
        expect(current.locator("h2")).to_have_text(third)

    page.goto("/moderation/log/")
    press("j" * log.PAGE_SIZE)
    assert page.url.endswith("?page=2")
    press("k")
    expect(page.locator("[data-entry]").last).to_contain_class("current")
