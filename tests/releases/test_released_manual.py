"""What the manual of 0.1.0 shows keeps working."""

import re
from zipfile import ZipFile

from django.conf import settings
from django.core.management import get_commands, load_command_class

from tests.releases.released import DATA_FOLDER, MANUAL
from tests.servers import Site


def run_example(page):
    names = {}
    exec(MANUAL["examples"][page], names)
    return names


def test_the_classifier_example():
    tree = run_example("directory.md")["tree"]
    assert tree.place(tree.read(["comets"])).leaf.tolist() == [4]
    # The two were tied in 0.1.0. The word that is rarer in the language now comes first.
    assert tree.explain("dogs bark at night", topics=[3]) == {3: ["bark", "dogs"]}


def test_the_search_example():
    names = run_example("search.md")
    assert list(names["search"](names["index"], "totos sxoleio").ids) == [1]


def test_the_taste_example():
    names = run_example("taste.md")
    prediction = names["model"].predict(names["History"].of({1: 10}), names["Items"].of([2]))
    assert prediction.distribution.shape == (1, 10)
    assert abs(prediction.distribution.sum() - 1) < 1e-5


def test_the_plugins_example(tmp_path):
    with ZipFile(DATA_FOLDER) as archive:
        archive.extractall(tmp_path / "site")
    (tmp_path / "my_methods.py").write_text(MANUAL["examples"]["test-bed.md"])
    site = Site(
        tmp_path / "site",
        PYTHONPATH=str(tmp_path),
        MYFREDDY_PLUGINS="my_methods.OwnAverage,my_methods.Underdog",
    )
    methods = ["own-average", "taste", "underdog", "curious"]
    done = site.run("evaluate", *(f"--method={method}" for method in methods))
    assert all(method in done.stdout for method in methods), done.stdout
    assert "Traceback" not in done.stderr


def test_its_commands_keep_their_options():
    for name, options in MANUAL["commands"].items():
        parser = load_command_class(get_commands()[name], name).create_parser("", name)
        assert set(options) <= set(re.findall(r"--[a-z-]+", parser.format_usage())), name


def test_its_variables_are_still_read():
    source = "".join(path.read_text("utf-8") for path in settings.PACKAGE.glob("*.py"))
    assert [name for name in MANUAL["variables"] if f'"{name}"' not in source] == []


def test_its_api_operations_exist_with_their_ids(client, db):
    paths = client.get("/api/openapi.json").json()["paths"]
    for path, methods in MANUAL["api"].items():
        assert {method: paths[path][method]["operationId"] for method in methods} == methods
