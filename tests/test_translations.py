"""The catalogues against the source. `myfreddy translate` brings them up to date."""

import ast
import re
import tomllib
from collections import Counter
from itertools import chain, repeat
from pathlib import Path

import allauth
import django
import polib
import pytest
from django.conf import settings
from django.urls import reverse
from django.utils.translation import to_locale

from runtime.templating.extraction import as_python

ROOT = Path(__file__).resolve().parents[1]
TRANSLATED = [code for code, _ in settings.LANGUAGES if code != settings.LANGUAGE_CODE]

MARKER = r"_|n?p?gettext(?:_lazy|_noop)?"
PLACEHOLDER_OR_TAG = re.compile(r"%(?:\(\w+\))?[\d.]*[a-z%]?|\{\w*\}|</?\w[^>]*>")


def marked_in_python(source):
    """Each message as (context, singular, plural)."""
    for call in ast.walk(ast.parse(source)):
        if not isinstance(call, ast.Call):
            continue
        name = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
        if not re.fullmatch(MARKER, name):
            continue
        texts = [text.value for text in call.args if isinstance(text, ast.Constant)]
        if texts:
            context = texts.pop(0) if "pgettext" in name else None
            yield context, texts[0], texts[1] if name.startswith("n") else None


def marked_in_template(source):
    return marked_in_python(as_python(source))


def key(entry):
    return entry.msgctxt, entry.msgid, entry.msgid_plural or None


def wordings(entry):
    return list(entry.msgstr_plural.values()) or [entry.msgstr]


def originals(entry):
    return chain([entry.msgid], repeat(entry.msgid_plural))


def placeholders(text):
    return Counter(PLACEHOLDER_OR_TAG.findall(text))


@pytest.fixture(scope="module")
def marked():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    packages = project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    readers = {".py": marked_in_python, ".html": marked_in_template, ".txt": marked_in_template}
    return {
        message
        for folder in [*packages, "templates"]
        for path in (ROOT / folder).rglob("*")
        if path.suffix in readers and not path.is_relative_to(ROOT / "templates" / "django")
        for message in readers[path.suffix](path.read_text("utf-8"))
    }


@pytest.fixture(scope="module", params=TRANSLATED)
def catalogue(request):
    folder = settings.LOCALE_PATHS[0] / to_locale(request.param)
    return polib.pofile(str(folder / "LC_MESSAGES" / "django.po"))


def test_every_marked_message_is_in_the_catalogue(marked, catalogue):
    assert marked - {key(entry) for entry in catalogue if not entry.obsolete} == set()


def test_the_catalogue_holds_nothing_that_the_site_no_longer_says(marked, catalogue):
    assert [entry.msgid for entry in catalogue if entry.obsolete or key(entry) not in marked] == []


def test_no_translation_is_empty_or_a_guess(catalogue):
    assert [entry.msgid for entry in catalogue if entry.fuzzy or not all(wordings(entry))] == []


def test_translations_keep_their_placeholders_and_links(catalogue):
    differing = [
        wording
        for entry in catalogue
        for wording, original in zip(wordings(entry), originals(entry), strict=False)
        if wording and placeholders(wording) != placeholders(original)
    ]
    assert differing == []


def test_the_libraries_still_say_what_we_reword():
    folders = [Path(django.__file__).parent / name for name in ("contrib/auth", "core", "forms")]
    sources = [path for folder in folders for path in folder.glob("*.py")]
    sources.append(Path(django.__file__).parent / "utils" / "timesince.py")
    theirs = {message for path in sources for message in marked_in_python(path.read_text("utf-8"))}
    allauths = Path(allauth.__file__).parent / "locale/el/LC_MESSAGES/django.po"
    theirs |= {key(entry) for entry in polib.pofile(str(allauths))}

    ours = set(marked_in_python((ROOT / "myfreddy" / "library_messages.py").read_text("utf-8")))
    assert ours - theirs == set()


def test_a_greek_visitor_is_told_of_mistakes_in_the_sites_own_voice(client, db):
    mistakes = {"username": "", "email": "x", "password1": "abc", "password2": "abc"}
    page = client.post(reverse("account_signup"), mistakes, headers={"accept-language": "el"}).text

    assert "Συμπλήρωσε αυτό το πεδίο." in page
    assert "Γράψε ένα σωστό email." in page
    assert "Θέλει τουλάχιστον 8 χαρακτήρες." in page
    assert "Συνθηματικό" not in page


def test_a_per_cent_sign_in_a_templates_message_is_doubled():
    """Jinja formats every message, so a single one would fail when the page is shown."""
    folder = ROOT / "templates"
    texts = {
        text
        for path in [*folder.rglob("*.html"), *folder.rglob("*.txt")]
        if not path.is_relative_to(folder / "django")
        for message in marked_in_template(path.read_text("utf-8"))
        for text in filter(None, message)
    }
    assert [text for text in texts if "%" in re.sub(r"%%|%\(\w+\)s", "", text)] == []
