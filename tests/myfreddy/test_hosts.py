"""Several hosts with their own data folders, one PostgreSQL and one S3 store."""

import sys

import pytest
from django.core.files.base import ContentFile

from content.media.bucket import BucketStorage
from myfreddy import environment
from runtime.outages import StoreUnavailableError
from tests.content.media.samples import sound
from tests.myfreddy import inside
from tests.myfreddy.inside import ask
from tests.myfreddy.traffic import health, noise, sign_in, upload
from tests.programs import free_ports, seaweedfs
from tests.servers import Voter, wait_for

# An app whose periodic job notes each run, and lasts long enough for another worker to join in.
CHIME = """
import pathlib, time
from runtime.jobs import job

@job(lane="chime", every=3600)
def chime():
    with pathlib.Path(__file__).with_name("runs").open("a") as runs:
        runs.write("run\\n")
    while not pathlib.Path(__file__).with_name("enough").exists():
        time.sleep(0.1)
"""


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    with seaweedfs(tmp_path_factory.mktemp("seaweedfs")) as settings:
        yield settings | {"no_proxy": "127.0.0.1"}


@pytest.fixture
def storage(store, monkeypatch):
    for name, value in store.items():
        monkeypatch.setenv(name, value)
    return lambda **changes: BucketStorage(**environment.upload_store()["OPTIONS"] | changes)


@pytest.mark.slow
def test_two_hosts_are_one_site(original, new_copy, new_host, cluster, store, tmp_path):
    app = tmp_path / "chiming"
    app.mkdir()
    (app / "jobs.py").write_text(CHIME)
    (app / "__init__.py").touch()
    (app / "settings.py").write_text(
        "from myfreddy.settings import *\nINSTALLED_APPS += ['chiming']"
    )
    database = cluster.new_database()
    shared = store | {
        "MYFREDDY_SECRET_KEY": "one key for all",
        "DJANGO_SETTINGS_MODULE": "chiming.settings",
        "PYTHONPATH": ":".join([str(tmp_path), *sys.path]),
    }
    first, second = new_copy(database, **shared), new_host(database, **shared)

    with first.serving() as here, second.serving() as there:
        wait_for(
            lambda: all("worker has started" in host.log.read_text() for host in (first, second))
        )
        member = sign_in(Voter(here))
        member.vote(2, 9).raise_for_status()
        page = upload(member, "Static", noise()).headers["Location"]
        assert upload(member, "A tone", sound()).status_code == 302

        member.address = there
        assert member.get(f"{there}/me/", allow_redirects=False).status_code == 200
        assert member.vote(2, 4).json()["histogram"] == [0, 0, 0, 1, 0, 0, 0, 0, 0, 0]
        picture = member.api(f"items/{page.split('/')[2]}")["media"]
        assert member.get(there + picture).content == member.get(here + picture).content != b""
        [tone] = wait_for(lambda: member.api("search", q="tone")["results"])
        whole = member.get(there + tone["media"]).content
        part = member.get(there + tone["media"], headers={"Range": "bytes=5-6"})
        assert (part.status_code, part.content) == (206, whole[5:7])

        stranger = new_host(database, **store).run("serve", "--port", 0, check=False)
        assert stranger.returncode == 1
        assert "same MYFREDDY_SECRET_KEY" in stranger.stderr
        (app / "enough").touch()
        second.run("backup", tmp_path / "backup.zip")
        assert health(here) == health(there) == 200

    assert (app / "runs").read_text() == "run\n"
    assert not list(tmp_path.glob("host*/uploads"))
    at_home = new_host()
    at_home.run("restore", tmp_path / "backup.zip")
    files = ask(at_home, inside.audit)["files"]
    assert files.items() > ask(original, inside.audit)["files"].items()


@pytest.mark.slow
def test_a_range_is_all_that_is_fetched(storage):
    bucket, content, sizes = storage(), bytes(range(256)) * 40_000, []
    bucket.save("items/film.mp4", ContentFile(content))
    bucket.connection.meta.client.meta.events.register(
        "after-call.s3.GetObject", lambda parsed, **_: sizes.append(parsed["ContentLength"])
    )
    span = range(9_000_001, 9_600_000)
    assert b"".join(bucket.read_span("items/film.mp4", span)) == content[span.start : span.stop]
    assert sizes == [len(span)]


def test_a_large_file_is_stored_in_one_request_so_that_a_kill_leaves_no_parts(storage):
    bucket, calls = storage(), []
    bucket.connection.meta.client.meta.events.register(
        "before-call.s3", lambda model, **rest: calls.append(model.name)
    )
    bucket.save("items/long-film.mp4", ContentFile(bytes(20_000_000)))
    assert calls == ["PutObject"]
    assert bucket.size("items/long-film.mp4") == 20_000_000


def test_a_missing_file_is_told_apart_from_a_store_that_is_away(storage):
    away = storage(endpoint_url=f"http://127.0.0.1:{free_ports(1)[0]}")
    for bucket, error in ((storage(), FileNotFoundError), (away, StoreUnavailableError)):
        for call in (bucket.open, bucket.size):
            with pytest.raises(error):
                call("items/nothing.jpg")


@pytest.mark.parametrize("wrong", ["bucket_name", "secret_key", "endpoint_url"])
def test_a_wrong_store_setting_is_noticed_at_the_start(storage, wrong):
    with pytest.raises(StoreUnavailableError, match="check MYFREDDY_S3"):
        storage(**{wrong: "wrong"}).check()
