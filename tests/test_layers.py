"""import-linter checks the order of the apps. This checks that it has been told of each one."""

import tomllib
from collections import Counter

from django.apps import apps

from tests.servers import CHECKOUT


def test_every_app_that_shares_a_floor_has_a_place_in_it():
    linter = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["tool"]["importlinter"]
    placed = {
        f"{floor}.{name.strip()}"
        for contract in linter["contracts"]
        for floor in contract.get("containers", [])
        for layer in contract["layers"]
        for name in layer.split("|")
    }
    names = [app.name.split(".") for app in apps.get_app_configs()]
    inner = [name for name in names if name[0] in linter["root_packages"] and len(name) > 1]
    apps_on_floor = Counter(floor for floor, *_ in inner)
    sharing = {".".join(name) for name in inner if apps_on_floor[name[0]] > 1}
    assert "participation.moderation" in sharing
    assert sharing - placed == set()
