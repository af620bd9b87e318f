"""A process that runs searches, one after another, and is started again whenever it has died.

Python's process pools will not do: one death fails every waiting search, and they cannot start in
a server whose workers are daemons, as Hypercorn's are.
"""

import logging
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar, cast

ATTEMPTS = 3
STUCK_AFTER = 20  # seconds; a search takes under one
ANSWER_FOLLOWS = b"answer follows\n"  # as a host's start-up hooks may print too

Answer = TypeVar("Answer")

logger = logging.getLogger(__name__)


class NoAnswerError(Exception):
    """The process died at every attempt."""


class Thinker:
    """For one thread at a time."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    def ask(self, search: Callable[..., Answer], arguments: tuple[object, ...]) -> Answer:
        for _ in range(ATTEMPTS):
            try:
                self._process = self._process or _start()
                return cast(Answer, _exchange(self._process, (search, arguments)))
            except (OSError, EOFError, pickle.UnpicklingError):
                self._bury()
        logger.error("The thinking process keeps dying, or cannot start. Is there memory for it?")
        raise NoAnswerError

    def _bury(self) -> None:
        process, self._process = self._process, None
        if process:
            with process:  # closes its pipes, and waits for it
                process.kill()


def _start() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        bufsize=0,  # a message is small enough for a pipe to pass it in one piece
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        process_group=0,  # Ctrl-C is for the server, which may have moves to finish
    )


def _exchange(process: subprocess.Popen[bytes], question: object) -> object:
    assert process.stdin
    assert process.stdout
    watchdog = threading.Timer(STUCK_AFTER, process.kill)
    watchdog.start()
    try:
        pickle.dump(question, process.stdin)
        for line in process.stdout:
            if line.endswith(ANSWER_FOLLOWS):
                break
        return pickle.load(process.stdout)
    finally:
        watchdog.cancel()


def _serve() -> None:
    """In the new process. However its parent ends, the pipes close, and so it ends too."""
    with suppress(EOFError, BrokenPipeError):
        while True:
            search, arguments = pickle.load(sys.stdin.buffer)
            os.write(sys.stdout.fileno(), ANSWER_FOLLOWS + pickle.dumps(search(*arguments)))


if __name__ == "__main__":
    _serve()
