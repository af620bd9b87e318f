"""Long searches run in another process. In a thread, they would hold up every other request."""

import math
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import wraps

from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from games.web.networks import network_of
from games.web.refusals import RefusalError
from games.web.thinker import Answer, NoAnswerError, Thinker

PATIENCE = 4.5  # seconds; a move and then its hint must come before a page gives up, after ten
LONGEST_START = 20

View = Callable[..., HttpResponse]


@dataclass
class Wait:
    """When a request last waited for a search. The server's deadline counts from then."""

    until: float = 0


latest_wait = ContextVar[Wait]("latest_wait")
_asking = ContextVar("asking", default="")  # the network of the request at hand
_thinker, _turns = Thinker(), ThreadPoolExecutor(1)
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
    with QUEUE.one(), _waiting():
        asked_at = time.monotonic()
        answer = _turns.submit(_thinker.ask, search, arguments)
        wait([answer], PATIENCE)
        try:
            # If the time went on starting the process, the computer is not too busy: wait on.
            return answer.result(LONGEST_START if _thinker.ready_at > asked_at else 0)
        except (TimeoutError, NoAnswerError):
            answer.cancel()
            raise BusyError from None


@contextmanager
def _waiting() -> Iterator[None]:
    if not connection.in_atomic_block:
        connection.close_if_unusable_or_obsolete()  # a pool gets it back, for other requests
    this_wait = latest_wait.get(Wait())
    this_wait.until = math.inf
    try:
        yield
    finally:
        this_wait.until = time.monotonic()
