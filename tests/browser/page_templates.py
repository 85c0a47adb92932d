"""Which whole pages the sample site has yet to show, so that no kind escapes the checks."""

import re

from django.conf import settings
from jinja2 import FileSystemLoader

RECORD = "templates-used.txt"


class RecordingLoader(FileSystemLoader):
    def get_source(self, environment, template):
        source = super().get_source(environment, template)
        with (settings.DATA_FOLDER / RECORD).open("a") as record:
            print(template, file=record)
        return source


def pages_never_shown(site_folder):
    [folder] = settings.TEMPLATES[0]["DIRS"]
    parents = {
        str(path.relative_to(folder)): extends[1]
        for path in folder.rglob("*.html")
        if (extends := re.search('{% extends "(.+?)"', path.read_text()))
    }
    pages = {"base.html"}
    while children := {name for name, parent in parents.items() if parent in pages} - pages:
        pages |= children
    return pages - {*(site_folder / RECORD).read_text().split()}
