import pytest
from playwright.sync_api import expect

from tests.browser.chromium import DESKTOP, PHONE
from tests.browser.sample_site import LONG, PICTURE, SHORT
from tests.browser.steps import vote, vote_button

LANDMARKS = ("#freddy img", ".ballot")


@pytest.mark.parametrize(("language", "text_size"), [("en", "normal"), ("el", "huge")])
@pytest.mark.parametrize("item", [SHORT, LONG, PICTURE])
def test_all_ten_buttons_are_under_the_thumb_without_scrolling(
    open_page, item, language, text_size
):
    phone = open_page(viewport=PHONE, is_mobile=True, locale=language)
    phone.goto(f"/i/{item}/")
    phone.evaluate("size => document.documentElement.dataset.textSize = size", text_size)
    for value in range(1, 11):
        expect(vote_button(phone, value)).to_be_in_viewport(ratio=1)
        box = vote_button(phone, value).bounding_box()
        assert box["y"] > PHONE["height"] * 0.7
        assert min(box["width"], box["height"]) >= 44


@pytest.mark.parametrize("language", ["en", "el"])
def test_an_items_links_take_one_line_of_a_phone(open_page, language):
    phone = open_page("moderator", viewport=PHONE, is_mobile=True, locale=language)
    phone.goto(f"/i/{PICTURE}/")
    # A font that came late is used only from the next page on.
    phone.evaluate("document.fonts.ready")
    phone.reload()
    assert phone.locator(".item > footer").bounding_box()["height"] < 40


def test_the_end_of_a_long_joke_can_be_read_and_the_next_starts_at_its_top(phone):
    phone.goto(f"/i/{LONG}/")
    phone.locator(".item footer").evaluate("footer => footer.scrollIntoView({block: 'end'})")
    text, ballot = (phone.locator(part).bounding_box() for part in (".item .text", ".ballot"))
    assert text["y"] + text["height"] < ballot["y"]

    vote(phone, 4, "tap")

    assert phone.evaluate("scrollY") == 0


@pytest.mark.parametrize(("screen", "language"), [(PHONE, "en"), (PHONE, "el"), (DESKTOP, "el")])
def test_a_vote_neither_reloads_the_page_nor_moves_anything(open_page, screen, language):
    page = open_page(viewport=screen, locale=language, reduced_motion="reduce")
    page.goto(f"/i/{LONG}/")
    page.evaluate("window.isTheSamePage = true")
    at_first = places(page)
    for value in (1, 10, 5, 7, 2, 9):
        vote(page, value)
        assert places(page) == at_first
    assert page.evaluate("window.isTheSamePage")


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_freddy_keeps_still_for_those_who_ask_for_less_motion(open_page, motion, moves):
    page = open_page(reduced_motion=motion)
    page.goto(f"/i/{SHORT}/")
    animation = page.locator("#freddy img").evaluate("face => getComputedStyle(face).animationName")
    assert (animation != "none") == moves


def test_the_automatic_theme_follows_the_device(page):
    page.goto("/")
    for scheme, paper in (("light", "rgb(255, 246, 224)"), ("dark", "rgb(26, 22, 48)")):
        page.emulate_media(color_scheme=scheme)
        expect(page.locator("body")).to_have_css("background-color", paper)


def places(page):
    card = page.locator(".item").bounding_box()
    boxes = [page.locator(part).bounding_box() for part in LANDMARKS]
    return [(round(box["x"]), round(box["y"]), round(box["width"])) for box in (card, *boxes)]
