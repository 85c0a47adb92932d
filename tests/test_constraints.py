import tomllib

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.servers import CHECKOUT


def applying(lines):
    requirements = [Requirement(line) for line in lines if not line.startswith(("#", "myfreddy"))]
    return [each for each in requirements if not each.marker or each.marker.evaluate()]


def test_every_dependency_is_pinned_within_its_bounds():
    """If this fails, run .ci/pin."""
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    pins = applying((CHECKOUT / "constraints.txt").read_text().splitlines())
    versions = {pin.name: str(pin.specifier).removeprefix("==") for pin in pins}
    for wanted in applying(project["dependencies"] + extras["s3"] + extras["test"]):
        assert versions[canonicalize_name(wanted.name)] in wanted.specifier, wanted
