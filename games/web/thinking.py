"""Long searches run in other processes. In a thread, they would hold up every other request."""

import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from functools import wraps
from multiprocessing import get_context, parent_process
from typing import ParamSpec, TypeVar

from django.utils.translation import gettext as _

from games.web.refusals import RefusalError

PROCESSES = min(4, max(1, (os.cpu_count() or 1) - 1))
MOST_WAITING = 16  # requests, each of which holds one of the server's threads
PATIENCE = 8.0  # seconds; a page gives up after ten

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")

_places = threading.BoundedSemaphore(MOST_WAITING)
_pool: ProcessPoolExecutor | None = None
_pool_lock = threading.Lock()


class BusyError(RefusalError):
    def __init__(self) -> None:
        super().__init__(_("The computer is busy. Please try again in a moment."))


def may_think(view: Callable[Arguments, Answer]) -> Callable[Arguments, Answer]:
    """The server gives such views threads of their own, more than can be waiting."""

    @wraps(view)
    def marked(*arguments: Arguments.args, **named: Arguments.kwargs) -> Answer:
        return view(*arguments, **named)

    marked.may_think = True  # type: ignore[attr-defined]
    return marked


def think(search: Callable[..., Answer], *arguments: object) -> Answer:
    """`search(*arguments)`, in its turn. Raises BusyError, at once if too many are waiting."""
    with _a_place():
        for _attempt in range(2):  # a process that has died costs one
            with suppress(BrokenProcessPool):
                return _ask(search, *arguments)
    raise BusyError


def stop() -> None:
    """End the processes in good order. The next search starts new ones."""
    if pool := _pool:
        _discard(pool)


@contextmanager
def _a_place() -> Iterator[None]:
    if not _places.acquire(blocking=False):
        raise BusyError
    try:
        yield
    finally:
        _places.release()


def _ask(search: Callable[..., Answer], *arguments: object) -> Answer:
    pool = _running_pool()
    try:
        answer = pool.submit(search, *arguments)
        return answer.result(PATIENCE)
    except BrokenProcessPool:
        _discard(pool)  # it stays broken for good
        raise
    except TimeoutError:
        answer.cancel()
        raise BusyError from None


def _running_pool() -> ProcessPoolExecutor:
    global _pool
    with _pool_lock:
        # Not forked: the server has threads, and open connections.
        _pool = _pool or ProcessPoolExecutor(PROCESSES, get_context("spawn"), _settle_in)
        return _pool


def _discard(pool: ProcessPoolExecutor) -> None:
    global _pool
    with _pool_lock:
        if _pool is pool:  # another thread may have replaced it already
            _pool = None
    pool.shutdown()


def _settle_in() -> None:
    """In each new process. It leaves Ctrl-C to its parent, and ends with it however that ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(0)
