"""Members suggest links, and the site suggests topics."""

import pytest

from directory.jobs import keep_filing
from directory.link_urls import clean_url, url_key
from directory.listing import NewLink, add_links
from directory.models import Link, LinkStatus
from tests.cast import client_of

ADD = "/topics/add-link/"
LINK = {"url": "kittens.test/page", "title": "Kitten <b>purr</b>"}


def test_a_trusted_members_link_is_listed_and_filed(topics, member, client):
    client_of(member).post(ADD, LINK)
    keep_filing()
    page = client.get(topics.cats.get_absolute_url()).text
    assert 'href="https://kittens.test/page"' in page
    assert "Kitten &lt;b&gt;purr" in page


def test_a_new_members_link_waits_for_an_editor(topics, newcomer, editor, client):
    client_of(newcomer).post(ADD, LINK | {"topic": topics.cats.pk})
    assert "kittens.test" not in client.get(topics.cats.get_absolute_url()).text
    assert client.get(f"/topics/link/{Link.objects.get().pk}/dispute/").status_code == 404
    action = editor.get("/topics/queue/").context["action"]
    for _ in range(2):
        editor.post(action, {"topic": topics.cats.pk})
    assert "kittens.test" in client.get(topics.cats.get_absolute_url()).text
    newcomer.refresh_from_db()
    assert newcomer.approvals == 1


def test_a_rejected_link_is_hidden_and_cannot_come_back(newcomer, editor):
    client_of(newcomer).post(ADD, LINK)
    editor.post(editor.get("/topics/queue/").context["action"], {"keep_out": "yes"})
    again = client_of(newcomer).post(ADD, LINK | {"url": "http://WWW.kittens.test/page/"})
    assert (again.status_code, Link.objects.get().status) == (409, LinkStatus.HIDDEN)


def test_visitors_must_sign_in_to_suggest_a_link(client, db):
    assert "login" in client.post(ADD, LINK).url


@pytest.mark.parametrize(
    "typed",
    ["javascript:alert(1)", "ftp://a.test", "", "http://", "a b", "http://[x", "a.test:99999",
     "https://me:secret@a.test", "a.test/\x00", "a.test/" + "x" * 2000],
)  # fmt: skip
def test_what_is_no_web_address_is_refused(typed):
    with pytest.raises(ValueError, match="address"):
        clean_url(typed)


def test_addresses_are_kept_as_typed_and_told_apart_by_their_paths():
    assert clean_url(" γάτες.test:8080/a b ") == "https://γάτες.test:8080/a%20b"
    assert url_key("https://a.test/Cat") != url_key("https://a.test/cat")


def test_adding_links_in_bulk_reports_the_repeats(db):
    add_links([NewLink("https://a.test/")])
    addresses = ["https://b.test/", "http://www.a.test", "https://B.test"]
    assert add_links([NewLink(address) for address in addresses]) == [1, 2]
    assert Link.objects.count() == 2


def test_the_form_gets_a_suggestion_but_keeps_the_members_own_choice(topics, member):
    def chosen(**fields):
        reply = client_of(member).post("/topics/suggest/", {"title": "A puppy"} | fields)
        assert "Freddy suggests Animals/Dogs, because of: puppy" in reply.text
        return int(reply.context["field"].value())

    assert chosen() == topics.dogs.pk
    assert chosen(topic=topics.cats.pk, suggested_topic=topics.cats.pk) == topics.dogs.pk
    assert chosen(topic=topics.space.pk, suggested_topic=topics.cats.pk) == topics.space.pk


def test_the_menu_offers_a_suggestion_from_below_its_levels_once(topics, member, monkeypatch):
    monkeypatch.setattr("directory.topics.MOST_CHOICES", 1)
    client = client_of(member)
    reply = client.post("/topics/suggest/", {"title": "A puppy"})
    assert reply.text.count("<option") == 3
    assert f'<option value="{topics.dogs.pk}" selected>Animals/Dogs<' in reply.text
    assert "Animals/Dogs" not in client.get("/topics/add-link/").text


def test_a_large_batch_keeps_the_first_of_two_spellings(db, monkeypatch):
    monkeypatch.setattr("directory.listing.KEPT_IN_ORDER", 0)
    links = [NewLink(f"https://{host}.test/", host) for host in ("c", "a", "www.c", "b")]
    assert add_links(links) == [2]
    assert sorted(Link.objects.values_list("title", flat=True)) == ["a", "b", "c"]
