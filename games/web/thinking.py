"""Long searches run in another process. In a thread, they would hold up every other request."""

import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import wraps
from typing import NamedTuple

from django.core.cache import cache
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from games.web.htmx import View
from games.web.networks import network_of
from games.web.refusals import RefusalError
from games.web.thinker import Answer, NoAnswerError, Thinker
from games.web.turns import Queue, QueueFullError, Ticket

QUEUE = Queue(most=96, share=48)
# In seconds.
PATIENCE = 25  # of a move and its hint together
PATIENCE_OF_AN_ANALYSIS = 2  # for each turn; then its page says that it waits, and asks again
PLACE_KEPT = 15  # for an analysis, between two of those requests


@dataclass
class Wait:
    """When a request last waited for a search. The server's deadline counts from then."""

    until: float = 0


class Arrival(NamedTuple):
    network: str
    time: float


latest_wait = ContextVar[Wait]("latest_wait")
_arrival = ContextVar[Arrival]("arrival")  # of the request at hand
_thinker = Thinker()
_analysing = threading.Lock()


class BusyError(RefusalError):
    def __init__(self) -> None:
        super().__init__(_("The computer is busy. Please try again in a moment."))


class NotYetError(Exception):
    """An analysis needs another request."""


def may_think(view: View) -> View:
    """The server gives such views threads of their own, more than the queue has places."""

    @wraps(view)
    def wrapper(request: HttpRequest, **parts: object) -> HttpResponse:
        before = _arrival.set(Arrival(network_of(request), time.monotonic()))
        try:
            return view(request, **parts)
        finally:
            _arrival.reset(before)

    wrapper.may_think = True  # type: ignore[attr-defined]
    return wrapper


def may_analyse(view: View) -> View:
    """Such views have other threads again. Many may wait, but they run one at a time.

    Python shares its time evenly among threads, so a crawler's would slow every move.
    """

    @may_think
    @wraps(view)
    def wrapper(request: HttpRequest, **parts: object) -> HttpResponse:
        with _analysing:
            try:
                return view(request, **parts)
            finally:
                _close_connection()

    wrapper.may_analyse = True  # type: ignore[attr-defined]
    return wrapper


def think(search: Callable[..., Answer], *arguments: object) -> Answer:
    """`search(*arguments)` for a move or a hint, in its turn. Raises BusyError."""
    network, since = _arrival.get(Arrival("", time.monotonic()))
    ticket = Ticket(network, since)
    try:
        with QUEUE.place(ticket):
            return _ask(ticket, since + PATIENCE - time.monotonic(), search, arguments)
    except (QueueFullError, TimeoutError, NoAnswerError):
        raise BusyError from None


class Stint(ExitStack):
    """One request's part of an analysis, in a view that `may_analyse`.

    From its first search on it holds a place in the queue, which the next request for the same
    `subject` gets back.
    """

    def __init__(self, subject: str, seconds: float) -> None:
        super().__init__()
        self._network, self._arrived = _arrival.get()
        self._key = f"place:{hash((self._network, subject))}"  # so that no address is kept
        self._until = time.monotonic() + seconds
        self._ticket: Ticket | None = None

    @property
    def ahead(self) -> int:
        return QUEUE.ahead_of(self._ticket) if self._ticket else 0

    def think(self, search: Callable[..., Answer], *arguments: object) -> Answer:
        """Raises BusyError, or NotYetError once the time is up."""
        if self._ticket and time.monotonic() > self._until:
            raise NotYetError
        try:
            self._ticket = self._ticket or self._join()
            return _ask(self._ticket, PATIENCE_OF_AN_ANALYSIS, search, arguments)
        except TimeoutError:
            raise NotYetError from None
        except (QueueFullError, NoAnswerError):
            raise BusyError from None

    def _join(self) -> Ticket:
        since = cache.get(self._key)
        ticket = Ticket(
            self._network, since or self._arrived, is_analysis=True, is_back=bool(since)
        )
        self.enter_context(QUEUE.place(ticket))
        self.callback(cache.set, self._key, ticket.since, PLACE_KEPT)
        _close_connection()
        _analysing.release()
        self.callback(_analysing.acquire)
        return ticket


def _ask(
    ticket: Ticket, patience: float, search: Callable[..., Answer], arguments: tuple[object, ...]
) -> Answer:
    with _waiting(), QUEUE.turn(ticket, patience):
        return _thinker.ask(search, arguments)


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


def _close_connection() -> None:
    """SQLite's would stay open, with two files for each of a hundred threads."""
    if not connection.in_atomic_block:
        connection.close()
