"""Long searches run in another process. In a thread, they would hold up every other request."""

import os
import signal
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import wraps
from multiprocessing import get_context, parent_process
from typing import TypeVar

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from games.web.networks import network_of
from games.web.refusals import RefusalError

PATIENCE = 4.5  # seconds; a move and then its hint must come before a page gives up, after ten

Answer = TypeVar("Answer")
View = Callable[..., HttpResponse]

_asking = ContextVar("asking", default="")  # the network of the request at hand
_pool: ProcessPoolExecutor | None = None
_lock = threading.Lock()


class BusyError(RefusalError):
    def __init__(self) -> None:
        super().__init__(_("The computer is busy. Please try again in a moment."))


class Places:
    """Room for so many requests at once, of which one network gets only its share."""

    def __init__(self, most: int, share: int) -> None:
        self.most, self.share = most, share
        self._taken = Counter[str]()

    @contextmanager
    def one(self) -> Iterator[None]:
        """Raises BusyError at once if there is none."""
        network = _asking.get()
        with _lock:
            if self._taken.total() >= self.most or self._taken[network] >= self.share:
                raise BusyError
            self._taken += Counter([network])
        try:
            yield
        finally:
            with _lock:
                self._taken -= Counter([network])


QUEUE = Places(most=16, share=10)


def may_think(view: View) -> View:
    """The server gives such views threads of their own, more than the queue has places."""

    @wraps(view)
    def wrapper(request: HttpRequest, **parts: object) -> HttpResponse:
        _asking.set(network_of(request))
        return view(request, **parts)

    wrapper.may_think = True  # type: ignore[attr-defined]
    return wrapper


def think(search: Callable[..., Answer], *arguments: object) -> Answer:
    """`search(*arguments)`, in its turn. Raises BusyError."""
    with QUEUE.one():
        for _attempt in range(2):  # a process that has died costs one
            with suppress(BrokenProcessPool):
                return _ask(search, *arguments)
    raise BusyError


def stop() -> None:
    """End the process in good order. The next search starts a new one."""
    if pool := _pool:
        _discard(pool)


def _ask(search: Callable[..., Answer], *arguments: object) -> Answer:
    global _pool
    try:
        with _lock:
            # Not forked: the server has threads, and open connections.
            pool = _pool = _pool or ProcessPoolExecutor(1, get_context("spawn"), _settle_in)
            answer = pool.submit(search, *arguments)
        return answer.result(PATIENCE)
    except BrokenProcessPool:
        _discard(pool)  # it stays broken for good
        raise
    except TimeoutError:
        answer.cancel()
        raise BusyError from None


def _discard(pool: ProcessPoolExecutor) -> None:
    global _pool
    with _lock:
        if _pool is pool:  # another thread may have replaced it already
            _pool = None
    pool.shutdown()


def _settle_in() -> None:
    """In the new process. It leaves Ctrl-C to its parent, and ends with it however that ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(0)
