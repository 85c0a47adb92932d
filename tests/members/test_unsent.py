"""A form from a page that was opened before signing in or out is not lost."""

import pytest
from django.test import Client
from selectolax.lexbor import LexborHTMLParser

from content.comments.models import Comment
from members.models import Session
from tests.cast import PASSWORD, client_of, make_item
from voting.models import Vote


def send(page, selector="main form", origin="http://testserver", **typed):
    form = LexborHTMLParser(page.text).css_first(selector)
    fields = {each.attrs["name"]: each.attrs["value"] for each in form.css("input[type=hidden]")}
    action = form.attrs.get("action") or page.wsgi_request.path
    return page.client.post(action, fields | typed, headers={"Origin": origin}, follow=True)


def sign_in_on(page):
    return send(page, login="member", password=PASSWORD)


def test_a_vote_from_a_tab_opened_before_signing_in_is_kept(jokes, member):
    client = Client(enforce_csrf_checks=True)
    old_tab = client.get(make_item(jokes).get_absolute_url())
    sign_in_on(client.get("/accounts/login/"))
    send(send(old_tab, ".spotlight > form", value=8))
    assert Vote.objects.values_list("visitor__member", "value").get() == (member.pk, 8)


@pytest.mark.parametrize("where", ["another device", "another tab"])
def test_a_comment_sent_after_being_signed_out_is_kept(jokes, member, where):
    client = client_of(member, enforce_csrf_checks=True)
    thread = client.get(f"/i/{make_item(jokes).pk}/comments/")
    if where == "another tab":
        send(client.get("/accounts/logout/"))
        sign_in_page = send(send(thread, "#write", text="Ha <ha>"))
    else:
        Session.objects.all().delete()
        sign_in_page = send(thread, "#write", text="Ha <ha>")
    kept = sign_in_on(sign_in_page)
    assert "Ha &lt;ha&gt;" in kept.text
    send(kept)
    assert Comment.objects.values_list("author", "text").get() == (member.pk, "Ha <ha>")


def test_another_sites_form_is_not_offered_for_sending(jokes):
    reply = Client(enforce_csrf_checks=True).post(
        f"/i/{make_item(jokes).pk}/vote/", {"value": 8}, headers={"Origin": "https://example.org"}
    )
    assert reply.status_code == 403
    assert "Send it now" not in reply.text
