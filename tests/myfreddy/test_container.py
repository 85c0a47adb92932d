"""What the container's files must keep in step with. Building the image takes too long here."""

import re
import tomllib

from members.models import Access, SiteSettings
from myfreddy.processes import STOP_SECONDS
from tests.servers import CHECKOUT


def test_the_build_context_holds_exactly_what_the_wheel_is_built_from():
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())
    packages = project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    others = {"README.md", "constraints.txt", "hatch_build.py", "pyproject.toml"}
    admitted = re.findall(r"^!(.+)", (CHECKOUT / ".dockerignore").read_text(), re.MULTILINE)
    assert set(admitted) == {*packages, "static", "templates", *others}


def test_the_health_check_passes_on_a_private_site(client, db):
    [path] = re.findall(r'http://127.0.0.1:8000(/[^"]*)', (CHECKOUT / "Containerfile").read_text())
    SiteSettings(access=Access.PRIVATE).save()
    assert client.get(path, HTTP_HOST="127.0.0.1:8000").status_code == 200


def test_compose_waits_for_the_web_processes_and_then_the_worker_to_stop():
    [seconds] = re.findall(r"stop_grace_period: (\d+)s", (CHECKOUT / "compose.yaml").read_text())
    assert int(seconds) > 2 * STOP_SECONDS
