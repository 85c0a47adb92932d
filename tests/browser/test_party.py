"""Whole parties, with a browser for each person. Set PARTY_SHOTS to a folder for screenshots."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE
from tests.browser.party_steps import RemoteGuest, host_party, press
from tests.browser.steps import vote_button, wait_for_ballot


def shoot(name, **pages):
    if folder := os.environ.get("PARTY_SHOTS"):
        for who, page in pages.items():
            page.screenshot(path=Path(folder) / f"{name}-{who}.png", animations="disabled")


def join(phone, party_url, name):
    phone.goto("/party/")
    phone.locator("#code").fill(party_url.split("/")[-2].lower())
    phone.keyboard.press("Enter")
    phone.locator("[name=name]").fill(name)
    phone.keyboard.press("Enter")
    expect(phone.locator("#party")).to_be_visible()
    return phone


def answer(phone, task, value):
    expect(phone.locator("[name=task]")).to_have_value(task)
    wait_for_ballot(phone)
    vote_button(phone, value).tap()
    expect(phone.locator(f"[name=task][value={task}]")).to_have_count(0)


def expect_everywhere(pages, selector, text):
    for page in pages:
        expect(page.locator(selector)).to_contain_text(text)


@pytest.fixture
def new_phone(open_page):
    """Without animations, which are slow to draw in so many browsers at once."""
    phone = {"viewport": PHONE, "is_mobile": True, "has_touch": True, "reduced_motion": "reduce"}
    return lambda *role, **options: open_page(*role, **phone, **options)


@pytest.mark.slow
def test_a_whole_party(page, new_phone):
    screen = page
    screen.goto("/party/")
    shoot("0-start", screen=screen)
    party_url = host_party(screen)
    ann = join(new_phone(), party_url, "Ann")
    bob = join(new_phone(locale="el", color_scheme="dark"), party_url, "Βασίλης")
    expect(screen.locator(".party-crowd li")).to_have_count(2)
    shoot("1-lobby", screen=screen, ann=ann)
    press(screen, "start")

    # A reload keeps a sealed vote, and a latecomer is waited for.
    answer(ann, "vote", 9)
    ann.reload()
    cy = join(new_phone(), party_url, "Cy")
    phones = [ann, bob, cy]
    expect(ann.locator("[data-awaited]")).to_have_text("2")
    expect(screen.locator(".party-crowd .done")).to_contain_text("Ann")
    shoot("2-voting", screen=screen, ann=ann, bob=bob)
    answer(bob, "vote", 9)
    answer(cy, "vote", 3)
    expect_everywhere([screen, *phones], ".party-votes .v3", "Cy")
    shoot("3-reveal", screen=screen, ann=ann, bob=bob)
    press(screen, "skip")

    expect(screen.locator(".party-spotlight")).to_be_visible()
    star = screen.locator(".party-spotlight bdi").inner_text()
    for phone, name in zip(phones, ("Ann", "Βασίλης", "Cy"), strict=True):
        answer(phone, "vote", 7)
        if name != star:
            shoot("4-guess", screen=screen, phone=phone)
            answer(phone, "guess", 7)
    expect(screen.locator(".party-gain")).to_have_text(["+300", "+300"])
    shoot("5-spotlight", screen=screen, cy=cy)
    press(screen, "skip")

    # A phone that loses its network catches up.
    expect(cy.locator(".ballot")).to_be_visible()
    cy.context.set_offline(True)
    expect(cy.locator("#party-offline")).to_be_visible()
    answer(ann, "vote", 10)
    answer(bob, "vote", 2)
    press(screen, "skip")
    press(screen, "skip")
    cy.context.set_offline(False)

    # What someone is typing survives the others' answers.
    cy.locator("#party-caption").fill("Peeled, but unbowed")
    shoot("6-writing", screen=screen, cy=cy)
    for phone, words in ((ann, "Monday, in fruit form"), (bob, "Όταν σου λένε «χαλάρωσε»")):
        phone.locator("#party-caption").fill(words)
        phone.keyboard.press("Enter")
    expect(screen.locator(".party-crowd .done")).to_have_count(2)
    cy.locator(".party-turn button").tap()
    expect(screen.locator(".party-captions li")).to_have_count(4)
    expect(ann.locator(".party-picks button")).to_have_count(3)
    shoot("7-picking", screen=screen, ann=ann)
    for phone, words in ((ann, "Peeled"), (bob, "Peeled"), (cy, "Monday")):
        phone.locator(".party-picks button", has_text=words).tap()
    expect_everywhere([screen, *phones], ".winner", "Peeled, but unbowed")
    shoot("8-winner", screen=screen, cy=cy)

    # The host walks off with the laptop, and the first player takes over.
    screen.goto("/rules/")
    press(ann, "skip")
    for phone, value in zip(phones, (10, 9, 1), strict=True):
        answer(phone, "vote", value)
    press(ann, "skip")
    press(ann, "skip")
    screen.goto(party_url)
    expect_everywhere([screen, ann], ".party-awards", "Easiest laugh")
    expect(cy.locator(".party-offer")).to_contain_text("Sign in to post it")
    expect(bob.locator(".party-awards")).to_be_visible()
    shoot("9-awards", screen=screen, cy=cy, bob=bob)


def test_a_phone_without_javascript_plays_by_reloading(page, new_phone):
    page.goto("/party/")
    party_url = host_party(page)
    other = RemoteGuest(party_url, "Ann")
    phone = join(new_phone(java_script_enabled=False), party_url, "Bob")
    other.send_form("control", move="start")
    vote_button(phone, 4).tap()
    expect(phone.locator(".party-turn")).to_contain_text("Sealed")
    other.play(8)
    expect(phone.locator(".party-verdict")).to_contain_text("6.0")
