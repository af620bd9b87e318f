"""The manual's own commands and files, with a test's names and folders in place of a host's."""

import re
import subprocess
import textwrap

from tests.support.server import ROOT, environment


def block(page, containing, changes):
    blocks = re.findall(r"(?s)```\w*\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"))
    [text] = (textwrap.dedent(each) for each in blocks if containing in each)
    for documented, ours in changes.items():
        assert documented in text
        text = text.replace(documented, str(ours))
    return text


def run(page, containing, changes, cwd="/", **variables):
    """As if pasted into a shell: a line that fails does not keep the next from running."""
    shell = ["sh", "-c", block(page, containing, changes)]
    env = environment(**{"DATABASE_URL": "", **variables})
    return subprocess.run(shell, cwd=cwd, env=env, capture_output=True, text=True, timeout=120)
