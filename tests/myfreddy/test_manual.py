import re

from django.conf import settings
from django.core.management import get_commands, load_command_class

from runtime.commands import SiteCommand
from tests.servers import CHECKOUT

MANUAL = (CHECKOUT / "docs/running.md").read_text()


def test_the_manual_lists_every_command():
    commands = {name: load_command_class(app, name) for name, app in get_commands().items()}
    ours = {name for name, command in commands.items() if isinstance(command, SiteCommand)}
    assert ours - set(re.findall(r"^\| `(\w+)", MANUAL, re.MULTILINE)) == set()


def test_the_manual_lists_exactly_the_variables_that_are_read():
    sources = [(settings.PACKAGE / name).read_text() for name in ("settings.py", "environment.py")]
    read = set(re.findall(r'"(MYFREDDY_\w+)"', "".join(sources)))
    assert read == set(re.findall(r"`(MYFREDDY_\w+)`", MANUAL))
