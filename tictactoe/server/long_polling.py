"""What stands between the server and Django's few threads, so that none of them ever waits.

It reads each request whole and takes each answer whole, and it holds a question about a room until
the room changes. Every answer but "nothing new" is made by an ordinary Django view.
"""

import asyncio
import logging
import math
import signal
import threading
import time
from collections.abc import Awaitable, Callable
from types import FrameType
from typing import Any
from urllib.parse import parse_qsl
from wsgiref.types import WSGIApplication

from django.conf import settings
from django.urls import is_valid_path

from games.online.forms import Wait, wait_in
from games.online.watcher import Watcher
from games.web import error_pages
from games.web.htmx import View
from tictactoe.server import capacity
from tictactoe.server.thread_pools import Message, Scope, ThreadPools, bare
from tictactoe.server.wsgi_handlers import error_handler, is_too_long, refuse_address

Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

TURNED_AWAY_A_SECOND = 50  # those who cannot be held take turns, so that moves stay quick

logger = logging.getLogger(__name__)


class UnreadBodyError(Exception):
    def __init__(self, error_page: View) -> None:
        self.error_page = error_page


class Front:
    def __init__(self, django: ThreadPools, watcher: Watcher) -> None:
        self.django = django
        self.watcher = watcher
        self._last_turn = 0.0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._live(receive, send)
        elif scope["type"] == "http":
            for message in await self._answer(scope, receive):
                await send(message)

    async def _answer(self, scope: Scope, receive: Receive) -> list[Message]:
        if is_too_long(scope.get("raw_path") or scope["path"], scope["query_string"]):
            return await self._refuse(scope, refuse_address)
        try:
            body = await _read_body(scope, receive)
        except UnreadBodyError as unread:
            return await self._refuse(scope, error_handler(unread.error_page))
        hung_up: asyncio.Future[Any] = asyncio.ensure_future(receive())  # nothing else is to come
        try:
            route = is_valid_path(scope["path"])
            if route and route.url_name == "room_changes" and scope["method"] == "GET":
                query = dict(parse_qsl(scope["query_string"].decode("latin-1")))
                if wait := wait_in(query | route.kwargs):
                    return await self._wait(scope, hung_up, wait)
            return await self.django.ask(scope, body, hung_up)
        finally:
            hung_up.cancel()

    async def _refuse(self, scope: Scope, refusal: WSGIApplication) -> list[Message]:
        """The connection is closed, as the rest of the request goes unread."""
        return _with(await self.django.without_database(scope, refusal), connection="close")

    async def _wait(self, scope: Scope, hung_up: asyncio.Future[Any], wait: Wait) -> list[Message]:
        # Only the view counts wrong codes, so a wait goes there first unless it has shown the room.
        if self.watcher.is_full or not wait.has_ticket:
            answer = await self.django.ask(scope, b"", hung_up, as_poll=self.watcher.is_full)
            if answer[0]["status"] == 503:  # coming back sooner would keep the worker overloaded
                return _with(answer, retry_after=str(self._next_turn()))
            if answer[0]["status"] != 204:
                return answer
        if not self.watcher.is_full:
            if await self.watcher.wait(wait.code, wait.revision, hung_up, wait.patience):
                return await self.django.ask(scope, b"", hung_up)
            if self.watcher.capacity:  # the waiting was done here, so the page need not pause
                return _with(bare(204), retry_after="0")
        elif self.watcher.capacity:
            logger.warning(capacity.explanation())
        return _with(bare(204), retry_after=str(self._next_turn()), connection="close")

    def _next_turn(self) -> int:
        """In how many seconds to ask again."""
        now = time.monotonic()
        self._last_turn = min(max(self._last_turn, now) + 1 / TURNED_AWAY_A_SECOND, now + 60)
        return math.ceil(self._last_turn - now)

    async def _live(self, receive: Receive, send: Send) -> None:
        await receive()
        _before_exit_signals(self._wind_down)
        await send({"type": "lifespan.startup.complete"})
        await receive()
        await send({"type": "lifespan.shutdown.complete"})

    def _wind_down(self) -> None:
        self.watcher.close()
        self.django.hurry()


def _with(answer: list[Message], **headers: str) -> list[Message]:
    new = {name.replace("_", "-").encode(): value.encode() for name, value in headers.items()}
    answer[0]["headers"] = [*(h for h in answer[0]["headers"] if h[0] not in new), *new.items()]
    return answer


async def _read_body(scope: Scope, receive: Receive) -> bytes:
    headers, body, whole = dict(scope["headers"]), b"", False
    size = int(headers.get(b"content-length", 0))
    try:
        async with asyncio.timeout(settings.REQUEST_SECONDS):
            while not whole and size <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
                message = await receive()
                if message["type"] == "http.disconnect":
                    raise TimeoutError  # the rest will never come
                body += message.get("body", b"")
                size, whole = max(size, len(body)), not message.get("more_body")
    except TimeoutError:
        raise UnreadBodyError(error_pages.too_slow) from None
    if not whole:
        raise UnreadBodyError(error_pages.too_large)
    if b"content-length" not in headers:  # sent in chunks
        scope["headers"] = [*scope["headers"], (b"content-length", b"%d" % size)]
    return body


def _before_exit_signals(callback: Callable[[], None]) -> None:
    """ASGI announces a shutdown only once all requests have ended, too late to end them."""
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
