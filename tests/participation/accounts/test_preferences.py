from dataclasses import asdict

import pytest

from members.models import Visitor
from members.preferences import DEFAULTS, Preferences
from participation.accounts.preferences import PreferencesForm
from tests.cast import client_of, make_item, make_subject


def save(client, **changes):
    """Sends the form as the page shows it, with these changes."""
    form = client.get("/preferences/").context["form"]
    typed = {field.name: field.value() for field in form} | changes
    return client.post("/preferences/", typed)


def saved():
    return Visitor.objects.get().preferences


def test_saving_the_untouched_page_changes_nothing(client, jokes):
    client.get("/preferences/")
    assert not Visitor.objects.exists()
    assert save(client).status_code == 302
    assert saved() == DEFAULTS
    assert Visitor.objects.get().choices.keys() == asdict(DEFAULTS).keys()


def test_the_page_shows_every_field(db):
    form = PreferencesForm(DEFAULTS)
    assert {field.name for _, fields in form.sections() for field in fields} == form.fields.keys()


@pytest.mark.parametrize("as_member", [False, True])
def test_every_choice_is_kept(member, jokes, as_member):
    client, comics = client_of(member if as_member else None), make_subject("Comics")
    plain = {"theme": "contrast", "text_size": "huge", "language": "el", "talk": "brief"}
    plain |= {"show_mature": True, "surprise_me": True, "named_as_similar": True}
    plain |= {"in_research": False}
    muted = "cats,  Mother  in law\r\nΓάτα; γατα,,"
    save(client, **plain, content_languages=["el"], subjects=[jokes.pk], muted_words=muted)
    save(client)
    assert saved() == Preferences(
        **plain,
        content_languages=("el",),
        hidden_subjects=(comics.pk,),
        muted_words=("cats", "Mother in law", "Γάτα"),
    )
    assert 'data-theme="contrast" data-text-size="huge"' in client.get("/").text


def test_the_next_item_obeys_what_was_saved(client, jokes):
    make_item(jokes, body="Two cats walk in.")
    mature = make_item(jokes, mature=True)
    save(client, muted_words="CAT", show_mature=True)
    assert client.get(jokes.get_absolute_url()).url == mature.get_absolute_url()


def test_following_the_browser_again_undoes_the_language_switch(client, jokes):
    client.post("/language/", {"language": "el"})
    assert client.get("/preferences/").context["form"]["language"].value() == "el"
    save(client, language="")
    assert client.get("/")["Content-Language"] == "en"


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"theme": "pink"}, "valid choice"),
        ({"subjects": [2**70]}, "valid choice"),
        ({"subjects": []}, "at least one subject"),
        ({"content_languages": []}, "at least one language"),
        ({"muted_words": ",".join(f"w{n}" for n in range(51))}, "the limit is 50"),
        ({"muted_words": "<b>" + "a" * 40}, "&lt;b&gt;aaa"),
        ({"muted_words": "a" * 100_000}, "at most 4000"),
        ({"muted_words": ":)"}, "no letters or digits"),
        ({"muted_words": "a\0b"}, "Null characters"),
    ],
)
def test_a_bad_choice_is_explained_and_nothing_is_saved(client, jokes, typed, message):
    assert message in save(client, **typed).text
    assert not Visitor.objects.exists()
