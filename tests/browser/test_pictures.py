import pytest
from playwright.sync_api import expect

from tests.browser.sample_site import PICTURE, TALL_STRIP, VIDEO, WIDE_STRIP
from tests.browser.scenes import submit
from tests.browser.steps import vote, vote_button, votes_in_history
from tests.cast import PASSWORD
from voting.trail import STREAM, TRAIL_COOKIE

UPRIGHT, ON_ITS_SIDE = {"width": 390, "height": 664}, {"width": 750, "height": 342}


def overlap(one, other):
    return all(
        one[start] < other[start] + other[size] and other[start] < one[start] + one[size]
        for start, size in (("x", "width"), ("y", "height"))
    )


def assert_fits_beside_the_ballot(phone, share_of_height):
    for part in (".item-media", ".ballot"):
        expect(phone.locator(part)).to_be_in_viewport(ratio=1)
    media, ballot = (phone.locator(part).bounding_box() for part in (".item-media", ".ballot"))
    assert not overlap(media, ballot)
    assert media["height"] > share_of_height * phone.viewport_size["height"]


@pytest.mark.parametrize("screen", [UPRIGHT, ON_ITS_SIDE])
def test_a_picture_or_video_fits_whole_beside_the_ballot(open_page, screen):
    phone = open_page(viewport=screen, is_mobile=True, reduced_motion="reduce")
    for item in (PICTURE, VIDEO):
        phone.goto(f"/i/{item}/")
        assert_fits_beside_the_ballot(phone, 0.35)


@pytest.mark.parametrize("screen", [UPRIGHT, ON_ITS_SIDE])
@pytest.mark.parametrize("path", ["/", f"/i/{PICTURE}/"])
def test_a_notice_pushes_no_picture_under_the_ballot(open_page, address, screen, path):
    phone = open_page(viewport=screen, is_mobile=True, reduced_motion="reduce")
    waiting = {"name": TRAIL_COOKIE, "value": f"{STREAM}-{PICTURE}-0", "url": address}
    phone.context.add_cookies([waiting])
    phone.goto(f"/accounts/login/?next={path}")
    submit(phone, login="twin", password=PASSWORD)
    expect(phone.locator(".messages")).to_be_in_viewport(ratio=1)
    assert_fits_beside_the_ballot(phone, 0.25)


def test_strips_scroll_at_a_legible_size(phone):
    phone.goto(f"/i/{WIDE_STRIP}/")
    assert phone.locator(".item-media").bounding_box()["height"] > 200
    assert phone.evaluate("document.documentElement.scrollWidth") == phone.viewport_size["width"]
    phone.goto(f"/i/{TALL_STRIP}/")
    assert phone.locator(".item-media").bounding_box()["width"] > 300


def test_a_tap_enlarges_a_picture_and_no_key_votes_behind_it(phone):
    phone.goto(f"/i/{PICTURE}/")
    phone.tap("[data-enlarge]")
    assert phone.locator("dialog img").bounding_box()["width"] >= phone.viewport_size["width"]
    phone.keyboard.press("5")
    phone.keyboard.press("Escape")
    expect(phone.locator("dialog")).to_have_count(0)
    assert votes_in_history(phone) == []


def test_the_next_item_is_the_one_that_was_fetched_ahead(phone):
    phone.goto(f"/i/{PICTURE}/")
    planned = phone.locator("[name=after_high]").input_value()
    vote(phone, 9, "tap")
    assert f"/i/{planned}/" in phone.url


def test_a_vote_that_meets_no_connection_stays_on_its_picture_until_it_is_sent(phone):
    phone.goto(f"/i/{PICTURE}/")
    phone.locator("[name=after_low]").wait_for(state="attached")
    phone.context.set_offline(True)
    vote_button(phone, 2).tap()
    expect(phone.locator("#failure")).to_be_visible()
    assert f"/i/{PICTURE}/" in phone.url
    phone.context.set_offline(False)
    phone.tap("#failure button")
    expect(phone.locator(".last-vote .vote")).to_have_text("2")
    assert votes_in_history(phone) == [2]


def test_the_next_picture_shows_until_a_vote_fails(phone):
    phone.goto(f"/i/{PICTURE}/")
    planned = f'<img class="after_high" alt="" src="{phone.get_attribute(".item-media", "src")}">'
    phone.route("**/ahead/", lambda route: route.fulfill(body=planned))
    phone.reload()
    phone.locator("img.after_high").evaluate("picture => picture.decode()")
    waiting = []
    phone.route("**/vote/", lambda route: waiting.append(route))
    with phone.expect_request("**/vote/"):
        vote_button(phone, 9).tap()
    expect(phone.locator(".early")).to_be_visible()
    expect(phone.locator(".item-media")).to_be_hidden()
    waiting[0].abort()
    expect(phone.locator("#failure")).to_be_visible()
    expect(phone.locator(".item-media")).to_be_visible()


def test_a_caption_appears_over_the_picture_as_it_is_typed(open_page):
    page = open_page("member")
    page.goto(f"/i/{PICTURE}/")
    page.get_by_role("link", name="Caption this").click()
    with page.expect_response(lambda response: "top=Hello" in response.url):
        page.fill("[name=top]", "Hello")
    expect(page.locator(".lettering")).to_be_visible()
    photo, lettering = (page.locator(part).bounding_box() for part in (".photo", ".lettering"))
    assert lettering == pytest.approx(photo, abs=1)
