"""0.1.0 kept Greek names in a column of their own, also in its log of merged topics."""

import json
import sqlite3
from contextlib import closing
from zipfile import ZipFile

from directory.models import Topic
from directory.topics import find_topic
from participation.moderation.directory_edits import part_topics
from participation.moderation.models import Action
from tests.releases import released
from tests.servers import Site

MERGED = {"id": 99, "parent": None, "name": "Pets", "greek_name": "Κατοικίδια", "keywords": ""}
NOTHING = {"item": [], "link": []}
FOLD = {"topic": MERGED, "into": 1, "children": [], "new_keywords": []}


def test_topics_keep_their_greek_names(tmp_path):
    with ZipFile(released.DATA_FOLDER) as archive:
        archive.extractall(tmp_path)
    with closing(sqlite3.connect(tmp_path / "myfreddy.sqlite3")) as database, database:
        database.execute("UPDATE directory_topic SET greek_name = 'Ζώα' WHERE name = 'Animals'")
        database.execute(
            "INSERT INTO moderation_action (verb, reason, details, created) "
            "VALUES ('merge_topics', '', ?, '2026-01-01 00:00:00')",
            [json.dumps({"folds": [FOLD | {"firsts": NOTHING, "seconds": NOTHING}]})],
        )
    Site(tmp_path).run("shell", "-c", "from tests.releases.test_topic_names import check; check()")


def check():
    assert find_topic("ΖΩΑ/Cats").translations == {}
    assert find_topic("Animals").translated_names == {"greek_name": "Ζώα"}
    part_topics(Action.objects.get(verb="merge_topics"))
    assert Topic.objects.get(pk=99).translations == {"el": "Κατοικίδια"}
