"""The ASGI application, which sees to it that none of Django's few threads ever waits.

It reads each request whole and takes each answer whole. A request for changes it holds until one
of its topics is outdated, and only then hands it to Django. The answer's Retry-After tells the page
when to ask again: at once, unless it cannot be held.
"""

import asyncio
import logging
import math
import signal
import threading
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from types import FrameType
from typing import Any
from urllib.parse import parse_qs, urlencode

from django.conf import settings
from django.core.signing import BadSignature
from django.urls import reverse

from games.live import topics
from games.web import error_pages
from tictactoe.server import sockets
from tictactoe.server.thread_pools import Message, Scope, ThreadPools, empty_response, with_headers
from tictactoe.server.watcher import Watcher
from tictactoe.server.wsgi_handlers import error_handler, is_too_long, refuse_address

Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

MAX_WAIT = 25  # seconds; below the idle time-outs of common proxies
TURNS_A_SECOND = 200  # those who cannot be held take turns, so that moves stay quick

logger = logging.getLogger(__name__)


class LongPollMiddleware:
    def __init__(self, django: ThreadPools, max_waiting: int) -> None:
        self._django, self._max_waiting = django, max_waiting
        self._path, self._watcher, self._last_turn = reverse("changes"), Watcher(), 0.0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await receive()
            _before_exit_signals(self._wind_down)
            await send({"type": "lifespan.startup.complete"})
            await receive()
            await send({"type": "lifespan.shutdown.complete"})
        elif scope["type"] == "http":
            for message in await self._answer(scope, receive):
                await send(message)

    async def _answer(self, scope: Scope, receive: Receive) -> list[Message]:
        # Each of these leaves the rest of the request unread, and so closes the connection.
        if is_too_long(scope.get("raw_path") or scope["path"], scope["query_string"]):
            refusal = await self._django.without_database(scope, refuse_address)
            return with_headers(refusal, connection="close")
        if {b"content-length", b"transfer-encoding"} <= dict(scope["headers"]).keys():
            # Both at once would allow request smuggling.
            return with_headers(empty_response(400), connection="close")
        try:
            body = await _read_body(scope, receive)
        except TimeoutError:
            return with_headers(empty_response(408), connection="close")
        if body is None:
            too_large = error_handler(error_pages.too_large)
            refusal = await self._django.without_database(scope, too_large)
            return with_headers(refusal, connection="close")

        # After the body, the only message left to receive is a disconnect.
        hung_up: asyncio.Future[Any] = asyncio.ensure_future(receive())
        try:
            if scope["path"] == self._path and scope["method"] == "GET":
                return await self._hold(scope, hung_up)
            return await self._django.ask(scope, body, hung_up)
        finally:
            hung_up.cancel()

    async def _hold(self, scope: Scope, hung_up: asyncio.Future[Any]) -> list[Message]:
        """Wait until one of the request's topics is outdated, and then let Django answer it."""
        shown, seconds = _parse_wait(scope["query_string"])
        is_full = seconds > 0 and self._watcher.holding >= self._max_waiting
        if is_full:
            logger.warning(sockets.capacity_warning())
        if self._django.is_stopping:
            answer = empty_response(204)
        elif self._watcher.is_failing or not shown:  # the view finds out how things stand
            answer = await self._django.update(scope, hung_up)
        elif outdated := await self._watcher.wait(shown, 0 if is_full else seconds, hung_up):
            answer = await self._django.update(_asking_for(outdated, scope), hung_up)
        else:
            answer = empty_response(204)

        if (status := answer[0]["status"]) not in (204, 503):
            return answer
        if status == 503 or is_full or self._watcher.is_failing or self._django.is_stopping:
            return with_headers(answer, retry_after=str(self._next_turn()), connection="close")
        return with_headers(answer, retry_after="0")

    def _next_turn(self) -> int:
        """The seconds after which a page that cannot be held is to ask again."""
        now = time.monotonic()
        self._last_turn = min(max(self._last_turn, now) + 1 / TURNS_A_SECOND, now + 60)
        return math.ceil(self._last_turn - now)

    def _wind_down(self) -> None:
        self._django.hurry()
        self._watcher.release_all()


def _parse_wait(query_string: bytes) -> tuple[list[topics.Topic], int]:
    """Read the topics and how long to wait. Without either, the view is to answer at once."""
    query = parse_qs(query_string.decode("latin-1"))
    with suppress(KeyError, ValueError, BadSignature):
        return topics.parse(query["topic"]), min(max(int(query["wait"][0]), 0), MAX_WAIT)
    return [], 0


def _asking_for(outdated: list[topics.Topic], scope: Scope) -> Scope:
    """The same request, less the topics that the view need not look at again."""
    query = parse_qs(scope["query_string"].decode("latin-1"))
    query["topic"] = [topic.signed for topic in outdated]
    return {**scope, "query_string": urlencode(query, doseq=True).encode()}


async def _read_body(scope: Scope, receive: Receive) -> bytes | None:
    """Read the body; None if it is too large. Raises TimeoutError if it does not arrive."""
    body, has_more = b"", True
    size = int(dict(scope["headers"]).get(b"content-length", 0))
    async with asyncio.timeout(settings.REQUEST_SECONDS):
        while has_more and size <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            message = await receive()
            if message["type"] == "http.disconnect":
                raise TimeoutError
            body += message.get("body", b"")
            size, has_more = max(size, len(body)), message.get("more_body", False)
    return body if size <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE else None


def _before_exit_signals(callback: Callable[[], None]) -> None:
    """Call back on SIGINT and SIGTERM. ASGI's shutdown comes only once all requests end."""
    if threading.current_thread() is not threading.main_thread():
        return
    loop = asyncio.get_running_loop()
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    servers = {int(number): handler for number, handler in handlers.items() if callable(handler)}

    def handle(number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(callback)
        servers[number](number, frame)

    for number in servers:
        signal.signal(number, handle)
