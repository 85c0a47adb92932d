import itertools
import shutil

import pytest

from tests.myfreddy import inside
from tests.programs import Cluster
from tests.servers import Site, new_database


@pytest.fixture(scope="session")
def original(template_site, tmp_path_factory):
    """A small site on SQLite with something of everything, and its `backup`. Do not change it."""
    site = Site(tmp_path_factory.mktemp("original") / "site")
    shutil.copytree(template_site.folder, site.folder, ignore=shutil.ignore_patterns("uses-*"))
    inside.ask(site, inside.furnish)
    site.backup = site.folder.with_name("backup.zip")
    site.run("backup", site.backup)
    return site


@pytest.fixture(scope="session")
def cluster():
    with Cluster() as started:
        yield started


@pytest.fixture
def new_host(original, tmp_path):
    """Makes an empty data folder, but for the static files, which take long to collect."""
    numbers = itertools.count()

    def make(database_url="", **settings):
        folder = tmp_path / f"host{next(numbers)}"
        shutil.copytree(original.folder / "static", folder / "static")
        shutil.copy(original.folder / "static.stamp", folder)
        return Site(folder, database_url, **{"MYFREDDY_RATE_LIMITS": "off"} | settings)

    return make


@pytest.fixture
def new_copy(original, new_host):
    def make(database_url="", **settings):
        site = new_host(database_url, **settings)
        if database_url:
            site.run("restore", original.backup)
        else:
            shutil.copytree(original.folder, site.folder, dirs_exist_ok=True)
        return site

    return make


@pytest.fixture
def copy(new_copy):
    """The original site, on the kind of database that this test run uses."""
    with new_database() as database_url:
        yield new_copy(database_url)
