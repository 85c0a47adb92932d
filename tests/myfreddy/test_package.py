"""The installed package, away from the checkout."""

import os
import re
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
from django.core.management import call_command

from tests.servers import CHECKOUT, Site, Voter, wait_for


def install(source, folder):
    """Into a new environment that borrows this one's libraries, but not its checkout."""
    venv.create(folder)
    python = folder / "bin" / "python"
    libraries = sysconfig.get_path("purelib", "venv", {"base": folder, "platbase": folder})
    pip = [sys.executable, "-m", "pip", "--python", python, "install", "--quiet", "--no-deps"]
    subprocess.run([*pip, source], check=True)
    borrowed = [path for path in sys.path if Path(path).name in ("site-packages", "dist-packages")]
    (folder / libraries / "libraries.pth").write_text("\n".join(borrowed))
    return folder / "bin" / "myfreddy"


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="Uses a POSIX environment's layout.")
@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_the_installed_package_serves_its_templates_files_and_translations(
    origin, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    if origin == "wheel":
        build = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", CHECKOUT]
        subprocess.run(build, check=True)
        [source] = tmp_path.glob("*.whl")
    elif (CHECKOUT / ".git").exists():
        source = f"git+{CHECKOUT.as_uri()}"
    else:
        pytest.skip("This is not a git checkout.")
    site = Site(tmp_path / "site", program=[install(source, tmp_path / "environment")])
    (tmp_path / "voting.py").write_text("raise SystemExit('A script in the current folder ran')")
    with site.serving() as address:
        wait_for(lambda: "The worker " in site.log.read_text())
        assert "The worker has started" in site.log.read_text()
        voter = Voter(address)
        page = voter.get(f"{address}/s/jokes/", headers={"Accept-Language": "el"}).text
        assert "Αναζήτηση" in page
        files = re.findall(r'"(/static/[^"]+)"', page)
        assert {voter.get(address + path).status_code for path in files} == {200}


def test_no_migration_is_missing(db):
    call_command("makemigrations", check=True, dry_run=True, verbosity=0)
