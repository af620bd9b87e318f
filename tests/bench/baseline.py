"""The last release whose search was not compiled, taken from git, to compare with in one run."""

import subprocess
import sys
import tempfile
from contextlib import contextmanager

from tests.support.server import ROOT

COMMIT = "0708f9c"


@contextmanager
def source():
    """A folder that shadows the installed packages when it is put on PYTHONPATH."""
    archive = subprocess.check_output(["git", "archive", COMMIT], cwd=ROOT)
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        install = [sys.executable, "-m", "pip", "install", "--quiet", "--target", folder]
        subprocess.run([*install, "httptools"], check=True)  # which only that release needs
        yield folder


async def open_analysed(bot, path):
    """As that release's script did: it asked until the analysis was done, and then for the page."""
    page = await bot.request(path, htmx=False)
    if "data-awaits" not in page.text:
        return page
    while (await bot.request(f"{path}?analyse=1&progress=1")).status == 202:
        pass
    return await bot.request(f"{path}?analyse=1")
