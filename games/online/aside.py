"""Asking the database from pages that can do without it, and must never hang on it.

A query cannot be interrupted, so it runs in a thread of its own, and the page stops waiting.
"""

import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from typing import TypeVar

from django.db import Error as DatabaseError
from django.db import close_old_connections, connection
from django.http import HttpRequest

from games.online import seat_cookie

BRIEFLY = 0.2  # seconds
PATIENTLY = 2.0

Found = TypeVar("Found")

_thread = ThreadPoolExecutor(1, thread_name_prefix="aside")
_is_stuck = threading.Event()


def ask_aside(
    request: HttpRequest, query: Callable[[str], list[Found]], patience: float = BRIEFLY
) -> list[Found] | None:
    """Look something up by the visitor's seat. None if the database is down or slow."""
    token = seat_cookie.token_of(request)
    if not token:
        return []
    seat = seat_cookie.seat_for(token)
    try:
        if connection.in_atomic_block:  # another thread would not see what it holds
            return query(seat)
        return _in_the_thread(lambda: query(seat), patience)
    except (DatabaseError, TimeoutError, CancelledError):
        return None


def _in_the_thread(query: Callable[[], Found], patience: float) -> Found:
    """Only the page whose query is running waits more than briefly, and no other joins it."""
    if _is_stuck.is_set():
        raise TimeoutError
    answer = _thread.submit(_as_a_request, query)
    if wait([answer], BRIEFLY).not_done and not answer.cancel():
        _is_stuck.set()
        answer.add_done_callback(lambda _: _is_stuck.clear())
    return answer.result(patience - BRIEFLY)


def _as_a_request(query: Callable[[], Found]) -> Found:
    close_old_connections()  # or a connection that has broken would be used again
    return query()
