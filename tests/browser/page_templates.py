"""Which whole pages the sample site has yet to show, so that no kind escapes the checks."""

import re

from django.conf import settings
from django.template.loaders import cached

RECORD = "templates-used.txt"


class RecordingLoader(cached.Loader):
    def get_contents(self, origin):
        contents = super().get_contents(origin)
        with (settings.DATA_FOLDER / RECORD).open("a") as record:
            print(origin.template_name, file=record)
        return contents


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
