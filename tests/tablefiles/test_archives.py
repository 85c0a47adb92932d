import zipfile

import pytest

from tablefiles import TableError, limits
from tablefiles.archives import is_archive, unpack


@pytest.fixture
def unpacked(tmp_path):
    def unpacked(entries, spoil=bytes, method=zipfile.ZIP_DEFLATED):
        path, folder = tmp_path / "a.zip", tmp_path / "inside"
        folder.mkdir()
        with zipfile.ZipFile(path, "w", method) as archive:
            for name, content in entries.items():
                archive.writestr(name, content)
        path.write_bytes(spoil(path.read_bytes()))
        assert is_archive(path)
        unpack(path, folder)
        files = filter(lambda file: file.is_file(), folder.rglob("*"))
        return {file.relative_to(folder).as_posix(): file.read_text() for file in files}

    return unpacked


def test_names_from_windows_and_macos_are_understood(unpacked):
    entries = {"a\\b.txt": "1", "a/": "", "XXXX.txt": "2"}
    without_the_flag = unpacked(entries, lambda raw: raw.replace(b"XXXX", "γά".encode()))
    assert without_the_flag == {"a/b.txt": "1", "γά.txt": "2"}


def test_a_link_becomes_a_plain_file(unpacked):
    link = zipfile.ZipInfo("link")
    link.external_attr = 0o120777 << 16
    assert unpacked({link: "../a.zip"}) == {"link": "../a.zip"}


@pytest.mark.parametrize("name", ["../out", "a/../../out", "..\\out", "{}/out", "C:\\out"])
def test_no_entry_is_written_outside_the_folder(unpacked, tmp_path, name):
    with pytest.raises(TableError, match="leads out"):
        unpacked({"fine": "1", name.format(tmp_path): "2"})
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["a.zip", "inside"]


@pytest.mark.parametrize(
    ("limit", "value", "cause"),
    [
        ("ARCHIVE_BYTES", 1000, "over 1,000 bytes"),
        ("ARCHIVE_ENTRIES", 2, "more than 2 entries"),
        ("ARCHIVE_LIST_BYTES", 100, "more than 100,000 entries"),
        ("ARCHIVE_DEPTH", 1, "nested over 1 deep"),
        ("SPARE_DISK_BYTES", 2**60, "no room"),
    ],
)
def test_an_archive_past_a_limit_is_refused_before_anything_is_written(
    unpacked, tmp_path, monkeypatch, limit, value, cause
):
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(TableError, match=cause):
        unpacked({f"a/{number}": "0" * 400 for number in range(3)})
    assert not any((tmp_path / "inside").iterdir())


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"spoil": lambda raw: raw[:-30]}, "cut short"),
        ({"spoil": lambda raw: raw.replace(b"words", b"wards"), "method": 0}, "Bad CRC"),
        ({"method": zipfile.ZIP_BZIP2}, "Deflate"),
    ],
)
def test_an_archive_that_cannot_be_unpacked_says_why(unpacked, options, cause):
    with pytest.raises(TableError, match=cause):
        unpacked({"a.txt": "words"}, **options)
