import csv
import gzip

import pytest
from django.core.management import CommandError

from directory.links.reading import dmoz, spool
from directory.models import FiledBy, Link, Topic
from directory.topics import rename_topic, topic_at, topic_paths
from tablefiles import limits

PAGE = (
    b'<ExternalPage about="http://%b"><d:Title>%b</d:Title>'
    b"<topic>Top/Pets/Cat_Care</topic></ExternalPage>\n"
)


def dump(*pages):
    return b'<?xml version="1.0"?>\n<RDF>\n' + b"".join(PAGE % page for page in pages) + b"</RDF>"


def bookmarks(inside):
    return f"<!DOCTYPE NETSCAPE-Bookmark-file-1>\n<DL><p>\n{inside}</DL><p>\n"


def folder(name, *urls):
    links = "".join(f'<DT><A HREF="{address}">A page</A>\n' for address in urls)
    return f"<DT><H3>{name}</H3>\n<DL><p>\n{links}</DL><p>\n"


def listed():
    paths = topic_paths()
    return {link.bare_url: paths.get(link.topic_id) for link in Link.objects.all()}


def test_a_published_content_dump_becomes_labelled_links(import_links, shared_data):
    printed = import_links(shared_data / "directory/dmoz-content.rdf.u8")
    assert "6 added" in printed
    assert listed()["shoonch.com"] == "World/Armenian/Առողջություն"
    otter = Link.objects.get(title="PB &J Otter")
    assert (otter.topic.name, otter.filed_by) == ("PB & J Otter", FiledBy.IMPORT)
    assert otter.description.startswith("Includes a synopsis")
    assert topic_at("Arts").link_count == 5


def test_a_structure_dump_makes_topics_and_leaves_out_aliases(import_links, shared_data):
    import_links(shared_data / "directory/dmoz-structure.rdf.u8")
    paths = set(topic_paths().values())
    assert {"World", "Arts", "Arts/Art History"} <= paths
    assert len(paths) == 8


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("block", [7, dmoz.BLOCK])
def test_broken_bytes_in_a_dump_are_mended(import_links, monkeypatch, pack, block):
    monkeypatch.setattr(dmoz, "BLOCK", block)
    title = b"Caf\xe9\x00 \x0b&#11;R&D &eacute;t&#233; &amp; &#xD800;"
    printed = import_links(pack(dump((b"a.test/?x=1&y=2", title), (b"b.test/\xff", b"B"))))
    assert listed() == {"a.test/?x=1&y=2": "Pets/Cat Care"}
    assert Link.objects.get().title == "Caf\ufffd R&D été & \ufffd"
    assert "line 4: refused" in printed


def test_a_dump_cannot_declare_entities(import_links):
    declared = b'<!DOCTYPE RDF [<!ENTITY big "expanded">]><RDF>'
    import_links(dump((b"a.test", b"&big;")).replace(b"<RDF>", declared))
    assert Link.objects.get().title == "&big;"


WHOLE = dump((b"a.test", b"A"), (b"b.test", b"B"))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (WHOLE[:-30], "line 4: it is cut short"),
        (WHOLE.replace(b"B</d:Title>", b"B</b>"), "line 4: mismatched tag"),
        (gzip.compress(WHOLE)[:-12], "cut short"),
        (b"<RDF>" + b"<a>" * 100, "line 1: tags are nested"),
        (bookmarks(folder("Cats", "http://a.test"))[:-20], "line 5: it is cut short"),
        (bookmarks("<DL>" * 200), "line 3: folders are nested"),
        (bookmarks("<![oops]>"), "not HTML|holds no links"),  # Newer Pythons take it for a comment.
        (bookmarks(""), "holds no links"),
        ("<html><p>Hello", "neither a DMOZ dump"),
        ("title\nCats\n", "No column is named 'url'"),
        ("url\nN/A\n", "every link was refused"),
        ("", "empty"),
    ],
)
def test_a_broken_file_names_the_fault_and_changes_nothing(import_links, content, message):
    import_links("url,category\nhttp://old.test,Old\n")
    with pytest.raises(CommandError, match=message):
        import_links(content)
    assert listed() == {"old.test": "Old"}
    assert Topic.objects.count() == 1


def test_what_comes_before_a_fault_can_be_salvaged(import_links):
    assert "broken at line 4" in import_links(WHOLE[:-30], "--salvage")
    assert list(listed()) == ["a.test"]


def test_deep_topics_can_be_folded(import_links):
    import_links(WHOLE, "--levels", 1)
    assert list(topic_paths().values()) == ["Pets"]


def test_a_chromium_export_keeps_its_folders(import_links, shared_data):
    assert "18 added" in import_links(shared_data / "bookmarks/chromium_nested.htm")
    links = listed()
    assert links["checkio.org"] == "Dev/Python"
    assert links["github.com/lhartikk/ArnoldC"] == "Dev"
    assert links["kernel.org"] == "Linux, Unix OS,Other stuff"
    assert links["jabber.org"] is links["windows93.net"] is None  # The toolbar, and no folder.


def test_a_firefox_export_keeps_its_descriptions(import_links, shared_data):
    printed = import_links(shared_data / "bookmarks/firefox_nested.htm")
    assert "21 added, 0 there already, 0 repeated, 3 refused" in printed
    assert listed()["github.com/kafene/netscape-bookmark-parser"] == "Dev/PHP"
    assert Link.objects.get(url="http://hginit.com/").description.startswith("A friendly")
    # The description after it is the next folder's.
    assert Link.objects.get(url__contains="lotrproject").description == ""


@pytest.mark.parametrize("batch", [1, spool.BATCH])
def test_an_address_in_two_folders_is_imported_once(import_links, monkeypatch, batch):
    monkeypatch.setattr(spool, "BATCH", batch)
    folders = folder("Γάτες", "http://a.test/") + folder("Dogs", "https://www.a.test")
    printed = import_links(bookmarks(folders).encode("utf-16"))
    assert listed() == {"a.test": "Γάτες"}
    assert "line 9: repeat: https://www.a.test in Dogs" in printed


@pytest.mark.parametrize(
    "address", ["javascript:alert(1)", " JavaScript:go()", "file:///notes", "data:,hi", "ftp://a.b"]
)
def test_addresses_off_the_web_are_refused_with_a_reason(import_links, address):
    printed = import_links(bookmarks(folder("Cats", address, "http://a.test")))
    assert f"line 5: refused: {address.strip()}: An address must start with http" in printed
    assert list(listed()) == ["a.test"]


def test_a_second_run_adds_nothing_even_after_a_topic_is_renamed(import_links):
    import_links(WHOLE)
    rename_topic(topic_at("Pets"), "Animals", {})
    assert "0 added, 2 there already, 0 repeated, 0 refused. Topics: 0" in import_links(WHOLE)


def test_the_report_tells_what_became_of_each_row(import_links, tmp_path):
    table = "Title;URL;Category\nNA;a.test;Pets/Cats\nB;mailto:b;\nC;a.test/;\nD;d.test;\x07\n"
    import_links(table, "--report", tmp_path / "report.csv")
    link = Link.objects.get(title="NA")
    _, *rows = csv.reader((tmp_path / "report.csv").read_text().splitlines())
    assert [row[:3] for row in rows] == [
        ["2", str(link.pk), "added"],
        ["3", "", "refused"],
        ["4", str(link.pk), "duplicate"],
        ["5", "", "refused"],
    ]
    assert "visible characters" in rows[3][3]


def test_a_topic_is_the_same_in_any_case_and_either_language(import_links):
    topic_at("Pets", {"el": "Ζώα"})
    import_links("url,category\na.test,ΖΩΑ/Cats\nb.test,pets/CATS\nc.test,Cats\n")
    assert listed() == {"a.test": "Pets/Cats", "b.test": "Pets/Cats", "c.test": "Cats"}
    assert Topic.objects.count() == 3


def test_a_decomposed_accent_is_stored_as_one_letter(import_links):
    import_links("url,title\na.test,Cafe\u0301\n")
    assert Link.objects.get().title == "Caf\u00e9"


QUERY = "?q=1&region=eu&timestamp=5&copy=1&section=2&notify;x&param"


@pytest.mark.parametrize(
    "content",
    [
        bookmarks(
            '<DT><A HREF="http://a.test" PRIVATE="0">Open</A><DT><H3>Secret</H3><DL>'
            '<DT><A HREF="http://b.test/?token=secret" PRIVATE="1">B</A><DD>A secret note</DL>'
        ),
        "url,private,category\nhttp://a.test,no,\nhttp://b.test/secret,yes,Secret\n",
        '[{"href": "a.test", "shared": "yes"}, {"href": "secret.test", "shared": "no"}]',
    ],
    ids=["bookmarks", "CSV", "JSON"],
)
def test_private_bookmarks_are_left_out_and_counted(import_links, tmp_path, content):
    printed = import_links(content, "--report", tmp_path / "report.csv")
    assert listed() == {"a.test": None}
    assert not Topic.objects.exists()
    assert "Private bookmarks, left out: 1." in printed
    assert "secret" not in (printed + (tmp_path / "report.csv").read_text()).lower()


@pytest.mark.parametrize("block", [7, limits.MEGABYTE])
@pytest.mark.parametrize("ampersand", ["&", "&amp;"])
def test_a_query_is_not_read_as_character_references(import_links, monkeypatch, ampersand, block):
    monkeypatch.setattr(limits, "MEGABYTE", block)
    url = f"http://a.test/{QUERY}=1"
    written = url.replace("&", ampersand)
    import_links(bookmarks(f'<DT><A HREF="{written}">Tom &amp; Jerry &copy 1940</A>'))
    link = Link.objects.get()
    assert (link.url, link.title) == (url, "Tom & Jerry © 1940")


def test_a_read_later_list_is_imported(import_links):
    items = '<li><a href="https://one.test/">One</a>\n<li><a href="https://two.test/">Two</a>'
    import_links(f"<!DOCTYPE html>\n<html><body><h1>Unread</h1>\n<ol>\n{items}</ol></body></html>")
    assert listed() == {"one.test": None, "two.test": None}
    assert {link.title for link in Link.objects.all()} == {"One", "Two"}
