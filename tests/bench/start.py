"""From the command to its first response, and to Ultimate's first move."""

import subprocess
import sys
import tempfile
import time
from http.client import HTTPConnection
from statistics import median

from tests.bench import baseline
from tests.bench.report import report
from tests.support.server import COMMAND, FreshServer, Process, environment, free_port
from tests.support.visitor import Visitor

ROUNDS = 9


def time_to_first_response(folder, arguments, source=None):
    port, started = free_port(), time.perf_counter()
    with Process([*arguments, "--port", port], cwd=folder, PYTHONPATH=source) as server:
        while time.perf_counter() < started + 60:
            connection = HTTPConnection("127.0.0.1", port, timeout=60)
            try:
                connection.request("GET", "/")
            except ConnectionRefusedError:
                time.sleep(0.003)
            else:
                assert connection.getresponse().status == 200
                return time.perf_counter() - started
        raise TimeoutError(server.log)


def time_of_the_first_move(data_dir):
    with FreshServer(data_dir, NUMBA_CACHE_DIR=None) as server:
        visitor, started = Visitor(server.url), time.perf_counter()
        assert visitor.open("/ultimate/").play([55]).board.count("O") == 1
        return time.perf_counter() - started


def main():
    with tempfile.TemporaryDirectory() as folder, baseline.source() as old:
        start_project = [sys.executable, "-m", "django", "startproject", "bare", folder]
        subprocess.run(start_project, env=environment(), check=True)
        commands = [
            ([sys.executable, "-m", "uvicorn", "bare.asgi:application"],),
            ([COMMAND, "--no-browser", "--data-dir", f"{folder}/data"],),
            ([COMMAND, "--no-browser", "--data-dir", f"{folder}/old"], old),
        ]
        first, *later = [
            [time_to_first_response(folder, *command) for command in commands]
            for _ in range(ROUNDS + 1)
        ]
        compiling, loading = (time_of_the_first_move(f"{folder}/new") for _ in range(2))
    bare, ours, before = map(median, zip(*later, strict=True))
    report("tictactoe, first run", first[1], "s")
    report("tictactoe, later runs", ours, "s")
    report(f"  over bare Django's {bare:.2f} s", ours / bare, "×")
    report(f"  over {baseline.COMMIT}'s {before:.2f} s", ours / before, "×", 1.5)
    report("Ultimate's page and first move, compiling the search", compiling, "s", 5)
    report("  after a later start, loading it", loading, "s")
