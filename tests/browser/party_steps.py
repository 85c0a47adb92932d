"""What people do at a party."""

import requests
from playwright.sync_api import expect
from selectolax.lexbor import LexborHTMLParser


class RemoteGuest(requests.Session):
    """A player who needs no browser."""

    def __init__(self, party_url, name):
        super().__init__()
        self.trust_env, self.party_url, self.name = False, party_url, name
        self.get(party_url).raise_for_status()
        self.send_form("join", name=name)

    def send_form(self, action, **form):
        form["csrfmiddlewaretoken"] = self.cookies["csrftoken"]
        self.post(f"{self.party_url}{action}/", form).raise_for_status()

    def play(self, value):
        """Answer all that this phase asks, with this value or a caption of their own."""
        phase = None
        while turn := LexborHTMLParser(self.get(self.party_url).text).css_first(".party-turn form"):
            form = {
                field.attrs["name"]: field.attrs["value"] for field in turn.css("[type=hidden]")
            }
            if phase not in (None, form["seen"]):
                return
            phase, given = form["seen"], value
            if form["task"] == "write":
                given = f"What {self.name} saw on the way home, and has not stopped talking about"
            elif form["task"] == "pick":
                given = turn.css_first("button").attrs["value"]
            self.send_form("answer", **form, value=given)


def host_party(page, subjects=("Jokes", "Oddments")):
    """From the start page. The limits are long, so a slow machine misses none."""
    for box in page.locator("label:has([name=subject_ids])").all():
        box.locator("input").set_checked(box.inner_text().strip() in subjects)
    page.locator("[name=length][value='5']").check()
    page.locator("[name=patience][value='10']").check()
    with page.expect_navigation():
        page.locator("main form[method=post] button").click()
    return page.url


def press(page, move):
    """Returns once the party has moved."""
    step = page.locator("#party").get_attribute("data-step")
    page.locator(f"#party-{move}").click()
    expect(page.locator("#party")).not_to_have_attribute("data-step", step)


def stage_party(page, phases=None, *, as_player=False):
    """A party in its lobby, or after so many phases. The page is the big screen or a phone."""
    party_url = host_party(page)
    if as_player:
        page.locator(".party-invitation summary").click()
        page.locator("[name=name]").fill("Konstantina Papadaki")
        with page.expect_navigation():
            page.keyboard.press("Enter")
    guests = [RemoteGuest(party_url, name) for name in ("Ann", "Βασίλης", "Cy")]
    if phases is not None:
        guests[0].send_form("control", move="start")
    for _ in range(phases or 0):
        page.reload()
        before = page.locator("#party-bar").get_attribute("data-version")
        for guest, value in zip(guests, (2, 9, 10), strict=True):
            guest.play(value)
        seen = {"seen": before.split()[0], "move": "skip"}
        token = page.locator("[name=csrfmiddlewaretoken]").first.get_attribute("value")
        page.request.post(f"{party_url}control/", form=seen | {"csrfmiddlewaretoken": token})
    page.reload()


def stage_door(page):
    party_url = host_party(page)
    page.locator(".party-more summary").click()
    page.once("dialog", lambda dialog: dialog.accept())
    with page.expect_navigation():
        page.locator(".party-more .danger").click()
    page.goto(party_url)
