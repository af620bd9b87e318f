"""The real `tictactoe` command, on loopback."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import ClassVar

from django.conf import settings

from tictactoe.startup import prepare_files

COMMAND = Path(sys.executable).with_name("tictactoe")
ROOT = Path(__file__).parents[2]
UNLIMITED = {"TICTACTOE_ROOMS_PER_HOUR": "999999", "TICTACTOE_PLAYERS_PER_HOUR": "999999"}


def environment(**extra):
    """This process's variables, less any that would configure the game but for the database."""
    ours = ("TICTACTOE_", "DJANGO_", "PYTHONPATH")
    variables = {k: v for k, v in os.environ.items() if not k.startswith(ours)} | extra
    return {name: value for name, value in variables.items() if value is not None}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting after {seconds} s"
        time.sleep(0.02)
    return result


def accepts(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Process:
    """A program in a process group of its own, whose standard error is kept."""

    def __init__(self, arguments, cwd=None, **variables):
        self.arguments, self.cwd, self.variables = list(map(str, arguments)), cwd, variables
        self._log = tempfile.TemporaryFile("ab+")  # noqa: SIM115
        self.launch()

    def launch(self):
        self.process = subprocess.Popen(
            self.arguments,
            cwd=self.cwd,
            env=environment(**self.variables),
            stdout=subprocess.PIPE,
            stderr=self._log,
            text=True,
            start_new_session=True,
        )

    @property
    def log(self):
        self._log.seek(0)
        return self._log.read().decode()

    def stop(self, how=signal.SIGKILL, timeout=20):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, how)
        self.process.stdout.close()
        return self.process.wait(timeout)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.stop()
        self._log.close()


class FreshServer(Process):
    """Gets its data folder as it is, for tests of what a start does."""

    data_dirs: ClassVar = {}  # by port

    def __init__(self, data_dir, *flags, command=COMMAND, port=None, **variables):
        self.port = port or free_port()
        self.data_dirs[self.port] = Path(data_dir)
        self.url = f"http://127.0.0.1:{self.port}"
        arguments = [command, "--no-browser", "--port", self.port, "--data-dir", data_dir, *flags]
        super().__init__(arguments, cwd=tempfile.gettempdir(), **variables)

    def launch(self):
        super().launch()
        self.greeting = self.process.stdout.readline()
        assert re.search(r"https?://", self.greeting), self.log


class Server(FreshServer):
    """Gets this process's static files, as compressing them is nearly half of a first start."""

    def __init__(self, data_dir, *flags, **options):
        static = Path(data_dir, settings.STATIC_ROOT.name)
        prepare_files()
        if not static.exists():
            shutil.copytree(settings.STATIC_ROOT, static)
        super().__init__(data_dir, *flags, **options)
