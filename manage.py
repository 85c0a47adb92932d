#!/usr/bin/env python3
"""Runs myFreddy from a checkout, installing what it needs into `.venv` first."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent
ENVIRONMENT = CHECKOUT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
TESTED_VERSIONS = CHECKOUT / "constraints.txt"
FAILED = (
    "The installation failed; the reason is above. If a tested version does not exist for this "
    "system, `pip install .` in an environment of your own may find one that does."
)


def install(extra: str) -> None:
    """Install again only when Python, the dependencies or the translations have changed."""
    translations = sorted(CHECKOUT.glob("myfreddy/locale/*/*/*.po"))
    sources = [CHECKOUT / "pyproject.toml", TESTED_VERSIONS, *translations]
    setting = f"{CHECKOUT!r} {sys.version_info[:2]}".encode()
    content = b"".join([setting, *(path.read_bytes() for path in sources)])
    digest = hashlib.sha256(content).hexdigest()
    stamp = ENVIRONMENT / f"installed{extra}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == digest:
        return
    notice = f"Installing myFreddy's libraries into {ENVIRONMENT}, which can take a few minutes ..."
    print(notice, file=sys.stderr, flush=True)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    pip += ["--constraint", str(TESTED_VERSIONS)]
    venv = [sys.executable, "-m", "venv", str(ENVIRONMENT)]
    for command in (venv, [*pip, "--editable", f"{CHECKOUT}{extra}"]):
        if subprocess.run(command, stdout=sys.stderr).returncode:
            sys.exit(FAILED)
    for done in {stamp, ENVIRONMENT / "installed"}:
        done.write_text(digest)


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("myFreddy needs Python 3.11 or newer.")
    if sys.argv[1:2] == ["test"]:
        install("[test]")
        os.chdir(CHECKOUT)
        command = [str(PYTHON), "-m", "pytest", "--numprocesses=auto", "--maxprocesses=4"]
        command += sys.argv[2:]
    else:
        install("")
        command = [str(PYTHON), "-P", "-m", "myfreddy", *sys.argv[1:]]
    if os.name == "nt":
        sys.exit(subprocess.run(command).returncode)
    os.execv(PYTHON, command)


if __name__ == "__main__":
    main()
