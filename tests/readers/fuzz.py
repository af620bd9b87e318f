"""Fuzzes one reader with atheris: python -m tests.readers.fuzz READER SECONDS"""

import os
import sys
import tempfile
import time
from pathlib import Path

import atheris

LONGEST = 4096
SLOW = 0.1  # seconds of CPU; a quadratic reader takes longer than that over LONGEST bytes

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
with atheris.instrument_imports(include=["games", "tictactoe"], exclude=["games.core.ultimate"]):
    from tictactoe.startup import prepare

    prepare()
    from tests.readers import properties

    properties.links(b"")  # Django imports its middleware and the views at the first request

name, seconds = sys.argv[1:]
[reader] = [each for each in properties.READERS if each.__name__ == name]


def cpu_for(sent):
    start = time.thread_time()
    reader(sent)
    return time.thread_time() - start


def try_one(data):
    """A fuzzer seldom makes long runs, so what stands between two zero bytes is repeated."""
    if data.count(0) == 2:
        before, run, after = data.split(b"\0")
        data = before + run * ((LONGEST - 100 - len(data)) // max(len(run), 1)) + after
    assert any(cpu_for(data) < SLOW for _ in range(3))  # the first try may fill a cache


with tempfile.TemporaryDirectory() as corpus:
    for number, text in enumerate([*properties.READERS[reader], "x\0.\0a"]):
        Path(corpus, str(number)).write_text(text)
    flags = [f"-max_total_time={seconds}", "-max_len=300", "-len_control=0"]
    atheris.Setup([sys.argv[0], corpus, *flags], try_one)
    atheris.Fuzz()
