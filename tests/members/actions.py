"""What people do with their accounts, through the site's own forms."""

import re

from allauth.account.models import EmailAddress
from django.test import Client

from tests.cast import PASSWORD


def sign_up(client, name, email="", password=PASSWORD, **meta):
    typed = {"username": name, "email": email, "password1": password, "password2": password}
    return client.post("/accounts/signup/", typed, **meta)


def sign_in(client, login, password=PASSWORD, **meta):
    return client.post("/accounts/login/", {"login": login, "password": password}, **meta)


def signed_in_as(client):
    member = client.get("/privacy/").context["member"]
    return member and member.username


def can_sign_in(login, password=PASSWORD):
    client = Client()
    sign_in(client, login, password)
    return signed_in_as(client) is not None


def follow_reset_link(client, text, password):
    path = re.search(r"/accounts/password/reset/key/[\w-]+/", text)[0]
    form_address = client.get(path).get("Location", path)
    return client.post(form_address, {"password1": password, "password2": password})


def cast(client, item, value):
    assert client.post(f"/i/{item.pk}/vote/", {"value": value}).status_code == 303


def cookies_of(client):
    return {name: cookie.value for name, cookie in client.cookies.items() if cookie.value}


def configure_mail(settings):
    settings.MAIL_CONFIGURED = True
    settings.SITE_URL = "https://fun.example.org"


def with_confirmed_address(member):
    EmailAddress.objects.create(user=member, email=member.email, verified=True, primary=True)
    return member
