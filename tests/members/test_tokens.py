import re
import shutil
import subprocess
from io import BytesIO

import pytest
from django.contrib.auth.hashers import make_password
from django.test import Client

from content.comments.models import Comment
from content.models import Item, Kind
from members.models import Access, ApiToken, Member, SiteSettings
from members.reset_links import reset_link
from members.tokens import MOST_TOKENS, create_token
from members.visitors import visitor_of
from participation.accounts.forgetting import forget
from participation.posting.models import UploadLimits
from tests.cast import PASSWORD, client_of, downloaded, make_item, make_member, make_subject
from tests.drawings import drawing
from tests.members.actions import can_sign_in, follow_reset_link
from tests.servers import CHECKOUT
from voting.models import Vote


@pytest.fixture(autouse=True)
def memes(db, uploads):
    SiteSettings(access=Access.PRIVATE).save()
    return make_subject("Memes", kinds=Kind.values)


def bot_with(secret):
    return Client(enforce_csrf_checks=True, HTTP_AUTHORIZATION=f"Bearer {secret}")


def bot_of(member):
    return bot_with(create_token(member, "Bot"))


def upload(bot, seed, format="PNG", **fields):
    file = BytesIO()
    drawing(seed).save(file, format)
    file.seek(0)
    return bot.post("/api/uploads", {"subject": "memes", "file": file} | fields)


def test_a_token_is_shown_once_and_stored_nowhere(member):
    client = client_of(member)
    page = client.post("/tokens/", {"name": "My bot"})
    secret = page.context["secret"]
    assert secret in page.text
    assert "no-store" in page["Cache-Control"]
    assert bot_with(secret).get("/api/subjects").status_code == 200
    listing = client.get("/tokens/").text
    assert ("Last used" in listing, secret in listing) == (True, False)
    assert secret[-20:] not in str(ApiToken.objects.values().get())
    assert ApiToken.objects.get().digest not in downloaded(client_of(member))


@pytest.mark.parametrize("end", ["revoked", "banned", "erased"])
def test_a_dead_token_is_refused_even_on_an_open_site(member, end):
    SiteSettings().save()
    bot = bot_of(member)
    if end == "revoked":
        client_of(member).post(f"/tokens/{ApiToken.objects.get().pk}/revoke/")
    elif end == "banned":
        Member.objects.update(is_active=False)
    else:
        forget(visitor_of(member))
    assert bot.get("/api/subjects").status_code == 401


@pytest.mark.parametrize("way", ["change", "reset", "admin"])
def test_a_new_password_revokes_their_tokens_and_nobody_elses(member, moderator, rf, way):
    bot, other_bot = bot_of(member), bot_of(moderator)
    new = "a brand new password"
    typed = {"oldpassword": PASSWORD, "password1": new, "password2": new}
    if way == "change":
        client = client_of(member)
        assert "revokes your API tokens" in client.get("/accounts/password/change/").text
        client.post("/accounts/password/change/", typed)
    elif way == "reset":
        link = reset_link(rf.get("/"), member)
        assert "revokes your API tokens" in Client().get(link, follow=True).text
        follow_reset_link(Client(), link, new)
    else:
        admin = client_of(make_member("admin", is_staff=True, is_superuser=True))
        admin.post(f"/admin/members/member/{member.pk}/password/", typed)
    assert can_sign_in("member", new)
    assert bot.get("/api/subjects").status_code == 401
    assert other_bot.get("/api/subjects").status_code == 200


def test_a_stronger_hash_of_the_same_password_revokes_nothing(member, settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    Member.objects.update(password=(old := make_password(PASSWORD, salt="short")))
    bot = bot_of(member)
    assert can_sign_in("member", PASSWORD)
    assert Member.objects.get().password != old
    assert bot.get("/api/subjects").status_code == 200


def test_a_token_opens_files_but_no_page(moderator):
    bot = bot_of(moderator)
    assert bot.get(upload(bot, 1).json()["media"]).status_code == 200
    for page in ("/", "/tokens/", "/moderation/", "/my-data/download/"):
        assert bot.get(page).url.startswith("/accounts/login/")


def test_only_members_upload_and_comment(memes, client):
    SiteSettings().save()
    comments = f"/api/items/{make_item(memes).pk}/comments"
    assert client.post(comments, {"text": "Ha"}, "application/json").status_code == 401
    assert upload(client, 1).status_code == 401


def test_a_session_still_needs_the_csrf_token(member):
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(member)
    assert upload(browser, 1).status_code == 403


def test_a_bot_meets_the_forms_rules_and_limits(member):
    UploadLimits(uploads_per_day=2).save()
    bot = bot_of(member)
    first = upload(bot, 1)
    assert (first.json()["duplicate"], upload(bot, 1).json()["duplicate"]) == (False, True)
    asked = upload(bot, 1, "JPEG")
    assert (asked.status_code, asked.json()["originals"]) == (409, [first.json()["id"]])
    assert upload(bot, 1, "JPEG", anyway="true").status_code == 200
    assert upload(bot, 2).status_code == 429
    assert "at most 200" in upload(bot, 2, title="x" * 201).json()["detail"]
    assert "not supported" in upload(bot, 2, "TIFF").json()["detail"]
    own = {"item": first.json()["id"], "value": 10}
    assert bot.post("/api/votes", own, "application/json").status_code == 403


def test_a_newcomers_bot_waits_for_a_moderator(newcomer, member, memes):
    bot, comments = bot_of(newcomer), f"/api/items/{make_item(memes).pk}/comments"
    assert upload(bot, 1).json()["status"] == "waiting"
    assert bot.post(comments, {"text": "Ha"}, "application/json").json()["status"] == "waiting"
    for text in ("x" * 2001, " ", "a\0", "\ud800"):
        assert bot.post(comments, {"text": text}, "application/json").status_code == 422
    assert bot_of(member).get(comments).json()["count"] == 0


def test_tokens_are_limited_in_number(member):
    for _ in range(MOST_TOKENS):
        create_token(member, "Bot")
    assert client_of(member).post("/tokens/", {"name": "More"}).status_code == 409


@pytest.mark.skipif(not shutil.which("curl"), reason="The example needs curl.")
def test_the_manuals_bot_reads_posts_comments_and_votes(live_server, member, jokes, tmp_path):
    joke = make_item(jokes)
    make_subject("Pictures", kinds=["picture"])
    drawing(1).save(tmp_path / "cat.jpg")
    docs = (CHECKOUT / "docs/research/api.md").read_text()
    example = re.search(r"```sh\ntoken=\S+\nsite=\S+\n(.*?)```", docs, re.DOTALL)[1]
    start = f"export no_proxy='*'; site={live_server.url}; token={create_token(member, 'Bot')}"
    subprocess.run(["sh", "-ec", f"{start}\n{example}"], cwd=tmp_path, check=True)
    assert Item.objects.get(uploader=member).kind == "picture"
    assert Comment.objects.get(author=member).item == joke
    assert Vote.objects.get(visitor__member=member).value == 8
