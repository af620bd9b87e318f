"""Fuzzes one reader with atheris: python -m tests.readers.fuzz READER SECONDS"""

import os
import sys
import tempfile
import time
from pathlib import Path

import atheris

LONGEST = 4096
NOISE = 0.005  # seconds of CPU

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
    reader(data)
    if data.count(0) == 2:
        before, run, after = data.split(b"\0")
        times = (LONGEST - 100 - len(data)) // max(len(run), 1) // 4
        short, long = before + run * times + after, before + run * times * 4 + after
        # Four times the text takes a quadratic reader 16 times as long. One try may be unlucky.
        assert any(cpu_for(long) < 8 * cpu_for(short) + NOISE for _ in range(3))


with tempfile.TemporaryDirectory() as corpus:
    for number, text in enumerate([*properties.READERS[reader], "x\0.\0a"]):
        Path(corpus, str(number)).write_text(text)
    flags = [f"-max_total_time={seconds}", "-max_len=300", "-len_control=0"]
    atheris.Setup([sys.argv[0], corpus, *flags], try_one)
    atheris.Fuzz()
