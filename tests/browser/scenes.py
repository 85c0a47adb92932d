"""What a visitor can see without a link leading there: odd items, results of a click, errors."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from allauth.account import app_settings
from django.core import signing
from django.template.loader import render_to_string
from django.test import override_settings
from django.utils import translation
from selectolax.lexbor import LexborHTMLParser

from agent.encounter import MEMORY_COOKIE
from agent.memory import Memory
from participation.notifications import letters
from tests.browser.party_steps import stage_door, stage_party
from tests.browser.sample_site import (
    CLAIM,
    LONG,
    MATURE,
    MEMBERS_OWN,
    NEWCOMER,
    PICTURE,
    SECRET_KEY,
    SHORT,
    SOUND,
    VIDEO,
)
from tests.browser.steps import open_item_menu, vote, vote_button
from tests.cast import PASSWORD

OUTAGE = "The site cannot reach its storage just now. Please try again in a moment."

STAGED_ERRORS = (400, 403, 429, 500, 503)
# A name, the number of phases played, and whether it is a player's phone.
PARTY_SCENES = (
    ("lobby", None, False),
    ("ballot", 0, True),
    ("spotlight", 3, False),
    ("picking", 7, True),
    ("winner", 8, False),
    ("awards", 11, False),
)
ADMIN_PATHS = (
    "content/",
    "experiments/experiment/add/",
    "imports/upload/add/",
    "members/member/add/",
    f"members/member/{NEWCOMER}/delete/",
    f"members/member/{NEWCOMER}/history/",
    f"members/member/{NEWCOMER}/password/",
    "password_change/",
)


@dataclass(frozen=True)
class Scene:
    name: str
    url: str
    role: str
    clicks: int = 0
    status: int = 200
    then: Callable | None = None

    def show(self, page):
        page.goto(self.url)
        if self.then:
            self.then(page)


def staged_scenes(address, admin_session):
    def scene(name, path, then=None, role="visitor"):
        return Scene(name, address + path, role, then=then)

    return [
        scene("item-long", f"/i/{LONG}/"),
        scene("item-picture", f"/i/{PICTURE}/"),
        scene("caption", f"/i/{PICTURE}/caption/", role="member"),
        scene("caption-photo", "/caption/", role="member"),
        scene("item-sound", f"/i/{SOUND}/"),
        scene("item-video", f"/i/{VIDEO}/"),
        scene("item-mature", f"/i/{MATURE}/"),
        scene("item-greek", "/s/ανέκδοτα/"),
        scene("item-own", f"/i/{MEMBERS_OWN}/", role="member"),
        scene("item-words", f"/i/{PICTURE}/words/", role="moderator"),
        scene("item-menu", f"/i/{MEMBERS_OWN}/", open_item_menu, "moderator"),
        scene("after-a-vote", f"/i/{SHORT}/", partial(vote, value=7)),
        scene("reveal", "/s/jokes/predict/", play_a_round, "member"),
        scene("party-door", "/party/", stage_door),
        *(
            scene(f"party-{name}", "/party/", partial(stage_party, phases=phases, as_player=plays))
            for name, phases, plays in PARTY_SCENES
        ),
        scene("daily-vote", "/today/1/1/"),
        scene("daily-guess", "/today/1/2/", role="member"),
        scene("daily-reveal", "/today/1/1/", role="moderator"),
        scene("daily-no-crowd", "/today/1/2/", role="moderator"),
        scene("daily-result", "/today/1/", role="moderator"),
        scene("challenge-new", "/challenge/new/", role="member"),
        scene("challenge-overview", "/challenge/answered/", role="member"),
        scene("challenge-invitation", "/challenge/answered/"),
        scene("challenge-round", "/challenge/begun/", role="member"),
        scene("challenge-comparison", "/challenge/answered/", role="moderator"),
        scene("challenge-revoked", "/challenge/revoked/"),
        scene("site-menu", "/history/", open_site_menu, "moderator"),
        scene("comments-written", f"/i/{MEMBERS_OWN}/comments/", role="member"),
        scene("comments-reply", f"/i/{MEMBERS_OWN}/comments/", begin_a_reply, "member"),
        scene("list-grid", "/new/?view=grid"),
        scene("list-voted", "/new/?subject=jokes", vote_in_list),
        scene("list-subjects", "/new/", open_subjects),
        scene("home-arrivals", "/rules/", come_back_later),
        scene("search-empty", "/search/"),
        scene("api-docs", "/api/docs", open_an_operation),
        scene("reset-link", reset_path(address, admin_session)),
        scene("unsent", "/accounts/unsent/", role="member"),
        scene("unsubscribe", unsubscribe_path()),
        scene("reset-link-used", "/accounts/password/reset/key/1-used/"),
        scene("reset-asked", "/accounts/password/reset/done/"),
        scene("confirm-link", confirmation_path()),
        scene("confirm-link-used", "/accounts/email/confirm/used/"),
        scene(
            "form-errors",
            "/accounts/signup/",
            partial(submit, username="member", password1="x", password2="y"),
        ),
        scene("banned", "/accounts/login/", partial(submit, login="banned", password=PASSWORD)),
        scene("profile-closed", "/u/banned/"),
        scene("subject-empty", "/s/nothing-yet/"),
        scene("game-over", "/s/nothing-yet/predict/"),
        scene("share-by-mail", f"/i/{SHORT}/share/", role="member"),
        scene("repost-question", "/add/", post_a_repost, "member"),
        scene("several-files", "/add/", post_two_files_without_the_script, "member"),
        scene("invited", "/join/friends/"),
        scene("invited-author", "/join/personal/"),
        scene("invited-member", "/join/personal/", role="member"),
        scene("invitation-used", "/join/used/"),
        scene("invitation-personal", f"/invitations/for/{NEWCOMER + 100}/", role="moderator"),
        scene("admin-reset-links", "/admin/members/member/", issue_reset_link, "moderator"),
        *(scene(f"admin/{path}", f"/admin/{path}", role="moderator") for path in ADMIN_PATHS),
        scene("forbidden", "/moderation/", role="member"),
        scene("refusal", "/rules/", ask_for_an_unknown_language),
        scene("error-csrf", "/accounts/login/", submit_without_token),
        scene("error-404", "/nowhere/"),
        *(
            scene(f"error-{status}", "/rules/", partial(show_error, status))
            for status in STAGED_ERRORS
        ),
    ]


def reset_path(address, admin_session):
    form = {
        "action": "issue_reset_links",
        "_selected_action": NEWCOMER,
        "csrfmiddlewaretoken": admin_session.cookies["csrftoken"],
    }
    reply = admin_session.post(f"{address}/admin/members/member/", form)
    return LexborHTMLParser(reply.text).css_first("td code").text().removeprefix(address)


def confirmation_path():
    return f"/accounts/email/confirm/{signing.dumps(CLAIM, SECRET_KEY, app_settings.SALT)}/"


def unsubscribe_path():
    with override_settings(SECRET_KEY=SECRET_KEY):
        return letters.unsubscribe_path(NEWCOMER)


def submit(page, **typed):
    for name, value in typed.items():
        page.locator(f"main [name={name}]").fill(value)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def post_a_repost(page):
    page.locator("[name=subject]").select_option("jokes")
    page.locator("[name=title]").fill("The lift, again")
    page.locator("[name=body]").fill("My lift joke works on many levels.")
    page.locator("[data-upload] button.primary").click()
    page.locator("[name=anyway]").wait_for()


def post_two_files_without_the_script(page):
    files = [{"name": name, "mimeType": "image/png", "buffer": b"?"} for name in ("a.png", "b.png")]
    page.locator("[type=file]").set_input_files(files)
    with page.expect_navigation():
        page.locator("[data-upload]").evaluate("form => form.submit()")


def issue_reset_link(page):
    page.locator(f".action-select[value='{NEWCOMER}']").check()
    page.locator("[name=action]").select_option("issue_reset_links")
    with page.expect_navigation():
        page.locator("[name=index]").click()


def open_site_menu(page):
    page.locator(".site-header summary").click()


def begin_a_reply(page):
    with page.expect_navigation():
        page.locator(".comments a[href*='reply=']").first.click()


def vote_in_list(page):
    page.locator(".scale [value='7']").first.click()
    page.locator("[name=undo]").wait_for()


def open_subjects(page):
    page.locator(".list-filters summary").click()


def come_back_later(page):
    home = page.url.removesuffix("rules/")
    cookie = {"name": MEMORY_COOKIE, "value": Memory(seen=1).to_cookie(), "url": home}
    page.context.add_cookies([cookie])
    page.goto(home)


def open_an_operation(page):
    page.get_by_text("Cast Vote").click()
    page.get_by_role("button", name="Try it out").wait_for()


def play_a_round(page):
    vote_button(page, 7).click()
    page.locator("main > details > summary").click()


def submit_without_token(page):
    form = page.locator("main form")
    with page.expect_navigation():
        form.evaluate("form => { form.csrfmiddlewaretoken.remove(); form.submit() }")


def ask_for_an_unknown_language(page):
    with page.expect_navigation():
        page.locator("[name=language]").evaluate(
            "button => { button.value = 'xx'; button.click() }"
        )


def show_error(status, page):
    """A healthy server cannot be made to give these, so the template stands in for its reply."""
    with translation.override(page.locator("html").get_attribute("lang")):
        html = render_to_string(f"{status}.html", {"message": translation.gettext(OUTAGE)})
    page.route(page.url, lambda route: route.fulfill(body=html, content_type="text/html"), times=1)
    page.reload()
