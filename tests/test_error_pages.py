import pytest
from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.test import Client
from selectolax.lexbor import LexborHTMLParser


@pytest.mark.parametrize("name", ["400", "403", "403_csrf", "404", "429", "500"])
def test_an_error_page_shows_freddy_with_no_request_and_no_database(name):
    page = LexborHTMLParser(render_to_string(f"{name}.html"))
    assert page.css_first("h1").text()
    assert finders.find(page.css_first("#freddy img").attrs["src"].removeprefix("/static/"))
    assert page.css_first("main a").attrs["href"] == "/"


def test_a_missing_page_and_a_stale_form_get_freddys_pages(db):
    client = Client(enforce_csrf_checks=True)
    assert "Freddy looked everywhere" in client.get("/nowhere/").text
    assert "That form has gone stale" in client.post("/i/1/vote/").text
