"""A language is added as docs/developing/languages.md says: one setting and its own files."""

import sys

import polib
from django.conf import settings
from django.core.management import call_command
from django.test import Client

from content.models import Subject
from directory.topics import find_topic
from members.models import Member

SETTINGS = """
from pathlib import Path
from myfreddy.settings import *

LANGUAGES = [*LANGUAGES, ("uk", "Українська")]
LOCALE_PATHS = [*LOCALE_PATHS, Path(__file__).with_name("locale")]
ALLOWED_HOSTS = ["testserver"]
"""


def test_ukrainian_needs_no_migration_and_no_code(copy, tmp_path):
    (tmp_path / "trilingual.py").write_text(SETTINGS)
    catalogue = polib.POFile()
    catalogue.metadata = {"Content-Type": "text/plain; charset=UTF-8"}
    catalogue.append(polib.POEntry(msgid="Your favourites", msgstr="Твоє обране"))
    (folder := tmp_path / "locale/uk/LC_MESSAGES").mkdir(parents=True)
    catalogue.save_as_mofile(folder / "django.mo")
    copy.environment |= {
        "DJANGO_SETTINGS_MODULE": "trilingual",
        "PYTHONPATH": ":".join([str(tmp_path), *sys.path]),
    }
    copy.run("shell", "-c", "from tests.myfreddy.test_third_language import use; use()")


def use():
    call_command("makemigrations", check=True, dry_run=True)
    folder, client = settings.DATA_FOLDER, Client(headers={"Accept-Language": "uk"})
    assert "Твоє обране" in client.get("/favourites/").text

    client.force_login(Member.objects.create_user("editor", is_moderator=True))
    assert 'name="ukrainian_name"' in client.get("/topics/edit/").text
    for name, greek, ukrainian in [("Ants", "", "Мурахи"), ("Bees", "Μέλισσες", "Бджоли")]:
        names = {"name": name, "greek_name": greek, "ukrainian_name": ukrainian}
        assert client.post("/topics/edit/", {"change": "add"} | names).status_code == 302
    index = client.get("/topics/").text
    assert index.index("Бджоли") < index.index("Мурахи")
    bees = find_topic("БДЖОЛИ")
    assert client.get(f"/api/topics/{bees.pk}").json().items() >= names.items()

    (folder / "jokes.csv").write_text("title,body,topic\nМед,Бджола заходить у бар.,Бджоли\n")
    call_command("import_items", folder / "jokes.csv", "--subject", "Жарти")
    subject = Subject.objects.get(name="Жарти")
    subject.full_clean()
    assert (subject.language, subject.items.get().filing.topic) == ("uk", bees)
    assert "Бджола заходить" in client.get(subject.get_absolute_url(), follow=True).text
    assert "Українська" in client.get("/preferences/").text

    call_command("export", folder / "export")
    topics = (folder / "export/topics.csv").read_text()
    assert "name,greek_name,ukrainian_name" in topics
    assert "Bees,Μέλισσες,Бджоли" in topics
