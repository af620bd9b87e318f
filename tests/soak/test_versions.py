"""The oldest dependencies that we allow, and getting away from them. These need a package index."""

import re
import subprocess
import sys
import tomllib

import pytest

from tests.support.server import ROOT, environment
from tests.tictactoe.test_installed import run

pytestmark = pytest.mark.soak


def test_the_quick_tests_pass_on_the_lowest_versions_and_the_documented_upgrade_leaves_them(
    tmp_path, repository
):
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    lowest = [each.replace(">=", "==") for each in needed]
    python = tmp_path / "venv/bin/python"
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    run(python, "-m", "pip", "install", "--quiet", "-e", f"{repository}[dev,postgresql]", *lowest)
    quick = [python, "-m", "pytest", "-q", "--numprocesses=auto", "-m", "not slow"]
    subprocess.run(quick, cwd=repository, env=environment(SOAK="0"), check=True)

    def django_version():
        return subprocess.check_output([python, "-m", "django", "--version"], env=environment())

    assert django_version() == b"5.2\n"
    flags = re.search(r"pip install (--upgrade .*?\.)`", (ROOT / "docs/hosting.md").read_text())[1]
    run(python, "-m", "pip", "install", "--quiet", *flags.split(), cwd=repository)
    assert django_version() != b"5.2\n"
