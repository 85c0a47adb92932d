"""Every command answers a bad argument or a bad file with a message, never with a traceback."""

import gzip
import io
import zipfile
from contextlib import suppress

import pytest
from django.core.management import CommandError, call_command, get_commands, load_command_class

from myfreddy import cli
from runtime.commands import SiteCommand
from tests.cast import make_item

# The first two run until they are stopped, and the third rewrites the source.
LEFT_OUT = {"serve", "worker", "translate"}
COMMANDS = sorted(
    name
    for name, app in get_commands().items()
    if name not in LEFT_OUT and isinstance(load_command_class(app, name), SiteCommand)
)
# A byte that is not UTF-8 reaches a command as a lone surrogate.
BAD = ["", " ", "0", "-1", "9" * 30, "nan", "inf", "x" * 5000, "\udcff", "²%s\n😀", "hex", "idna"]
TABLE = b"id,body,url,visitor,item,vote\n1,A pun,https://example.org/,ann,1,7\n"


def zipped(name, content):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(name, content)
    return file.getvalue()


BAD_FILES = {
    "empty.csv": b"",
    "bytes.csv": bytes(range(256)) * 20,
    "nul.csv": TABLE.replace(b"1", b"1\0"),
    "huge numbers.csv": TABLE.replace(b"1", b"9" * 5000).replace(b"7", b"9" * 5000),
    "half a character.json": rb'[{"body": "\ud800", "url": "https://\ud800/", "id": "\ud800"}]',
    "types.json": b'[null, 1, [], {"body": {}, "url": 5, "children": 7, "type": []}]',
    "deep.json": b'{"children":[' * 50_000,
    "deep.html": b"<!DOCTYPE NETSCAPE-Bookmark-file-1>" + b"<DL><DT><H3>a</H3>" * 2000,
    "broken.xml": b'<?xml version="1.0" encoding="nonsense"?><RDF><Topic',
    "cut.csv.gz": gzip.compress(TABLE)[:-9],
    "cut.zip": zipped("a", TABLE)[:-9],
    "other.xlsx": zipped("a", TABLE),
    "manifest.zip": zipped("manifest.json", b"[]"),
    "cut.png": b"\x89PNG\r\n\x1a\n\0\0",
    "odd \udcff name.csv": TABLE,
}


def command_lines(name, folder):
    """Each argument with each bad value, while the other required ones are good."""
    parser = load_command_class(get_commands()[name], name).create_parser("myfreddy", name)
    own = [a for a in parser._actions if a.nargs != 0 and a.help != "==SUPPRESS=="]
    good = {"subject": "Jokes", "action": "remove", "folder": "new"}
    for spoiled in own:
        is_path = getattr(spoiled.type, "__name__", "") == "Path"
        files = [*BAD_FILES, "folder", "no/such/file"] if is_path else []
        for value in BAD + files:
            for file, content in (BAD_FILES | {"good.csv": TABLE}).items():
                (folder / file).write_bytes(content)
            line = [name]
            for action in own:
                if action is spoiled or action.required or not action.option_strings:
                    given = value if action is spoiled else good.get(action.dest, "good.csv")
                    count = action.nargs if isinstance(action.nargs, int) else 1
                    line += [*action.option_strings[:1], *[given] * count]
            yield line


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_explains_what_is_wrong(name, jokes, uploads, tmp_path, monkeypatch):
    make_item(jokes, source_id="1")
    (tmp_path / "here" / "folder").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "here")
    faults = []
    for line in command_lines(name, tmp_path / "here"):
        try:
            # The entry point prints these two plainly.
            with suppress(CommandError, OSError):
                call_command(*line, stdout=io.StringIO())
        except Exception as error:
            faults.append(f"{[part[:30] for part in line]!a}: {ascii(error)[:150]}")
    assert not faults, "\n".join(faults)


def test_the_entry_point_prints_what_the_terminal_cannot_show(tmp_path, monkeypatch, db):
    (tmp_path / "good.csv").write_bytes(TABLE)
    terminal = io.TextIOWrapper(io.BytesIO(), "ascii", write_through=True)
    monkeypatch.setattr("sys.stdout", terminal)
    monkeypatch.setattr(cli, "_run", lambda line: call_command(*line))
    monkeypatch.setattr("sys.argv", ["", "import_items", f"{tmp_path}/good.csv", "--subject", "Ω"])
    cli.main()
    assert rb"Items in \u03a9" in terminal.buffer.getvalue()


@pytest.mark.parametrize("line", [["--host", "\udcff"], ["--port", "9" * 30], ["--workers", "0"]])
def test_serve_names_the_bad_argument(line):
    with pytest.raises(CommandError, match=line[0]):
        call_command("serve", *line)
