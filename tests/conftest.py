import gc
from importlib.util import find_spec
from pathlib import Path

import jinja2
import pytest
from django.apps import apps
from django.db import connection, models
from django.test.signals import template_rendered
from django.utils import translation
from hypothesis import settings as hypothesis_settings

from runtime import local_caches
from runtime.worker import Worker
from tests import encoder
from tests.cast import make_member, make_subject
from tests.servers import Site, new_database

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def _jinja_contexts():
    """Django's test client gives `response.context` only for templates that send this signal."""
    render = jinja2.Template.render

    def announced(template, context):
        template_rendered.send(sender=template, template=template, context=context)
        return render(template, context)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(jinja2.Template, "render", announced)
        yield


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    """Each table's ids start at another large number, so a test that assumes an id always fails.

    Otherwise it would fail only now and then, since PostgreSQL's sequences survive a rollback.
    """
    tables = [
        model._meta.db_table
        for model in apps.get_models(include_auto_created=True)
        if isinstance(model._meta.pk, models.AutoField)
    ]
    with django_db_blocker.unblock(), connection.cursor() as cursor:
        for place, table in enumerate(tables):
            values = [table, 100_000 + 7_000 * place]
            if connection.vendor == "postgresql":
                cursor.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", values)
            else:
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
                cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", values)


@pytest.fixture(autouse=True)
def _fresh_process():
    local_caches.forget_all()
    translation.deactivate()


@pytest.fixture
def uploads(settings, tmp_path):
    """An empty folder of its own for this test's stored files."""
    settings.MEDIA_ROOT = tmp_path / "uploads"
    return settings.MEDIA_ROOT


@pytest.fixture(scope="session")
def shared_data():
    if not SHARED_DATA.is_dir():
        pytest.skip("The public data sets are not in ../shared/data.")
    return SHARED_DATA


@pytest.fixture(scope="session")
def onnx_runtime():
    if not find_spec("onnxruntime"):
        pytest.skip("ONNX Runtime is not installed. It comes late to each new Python.")


@pytest.fixture
def encoder_folder(onnx_runtime):
    if not (encoder.FOLDER / "tokenizer.json").exists():
        pytest.skip("The sentence encoder is missing: run `python -m tests.encoder`.")
    return encoder.FOLDER


@pytest.fixture
def run_jobs(db):
    """Call it to do what the worker would do now."""
    return Worker().drain


@pytest.fixture
def jokes(db):
    return make_subject("Jokes")


@pytest.fixture
def member(db):
    """Trusted: what they post needs no approval."""
    return make_member("member", approvals=10)


@pytest.fixture
def newcomer(db):
    return make_member("newcomer")


@pytest.fixture
def moderator(db):
    return make_member("moderator", is_moderator=True)


@pytest.fixture(scope="session")
def template_site(tmp_path_factory):
    """Migrated and with its static files, which takes seconds. Use it only through `copied_to`."""
    code = "from myfreddy.preparation import collect_static_files; collect_static_files()"
    with new_database() as database_url:
        template = Site(tmp_path_factory.mktemp("template") / "site", database_url)
        template.run("shell", "-c", code)
        (template.folder / "secret-key").unlink()
        yield template


@pytest.fixture
def site(template_site, tmp_path):
    """An empty site to run real commands and servers on."""
    with template_site.copied_to(tmp_path / "site") as copy:
        yield copy


@pytest.fixture
def unused_site(tmp_path):
    """A site on which no command has run yet: it has no folder and no tables."""
    with new_database() as database_url:
        yield Site(tmp_path / "site", database_url)


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="Fail if any test is skipped.")
    parser.addoption("--slow", action="store_true", help="Also run the tests marked as slow.")


def leaves_out_slow_tests(config):
    """Tests that were chosen by path, keyword or marker run whether or not they are slow."""
    return not any(map(config.getoption, ["slow", "file_or_dir", "keyword", "markexpr"]))


def pytest_report_header(config):
    return ["Slow tests are left out. Add --slow to run them too."] * leaves_out_slow_tests(config)


def pytest_collection_modifyitems(config, items):
    if leaves_out_slow_tests(config):
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


def pytest_collection_finish():
    gc.freeze()  # The modules hold no garbage.


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--no-skips") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
