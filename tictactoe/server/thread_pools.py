"""Django's threads, in separate pools, so that nobody waits behind the database or a search."""

import asyncio
import logging
from collections.abc import MutableMapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http import HTTPStatus
from io import BytesIO
from typing import Any
from wsgiref.types import WSGIApplication

from a2wsgi.wsgi import build_environ
from django.urls import is_valid_path

from games.web import thinking
from tictactoe.server.wsgi_handlers import error_handler

Scope = MutableMapping[str, Any]
Message = MutableMapping[str, Any]

PATIENCE = 8.0  # seconds; a page gives up after ten
PATIENCE_WHEN_STOPPING = 0.7

logger = logging.getLogger(__name__)


class ThreadPools:
    def __init__(self, site: WSGIApplication) -> None:
        self._site = site
        self._online = ThreadPoolExecutor(3)  # each may hold a database connection
        self._polls = ThreadPoolExecutor(1)  # they may be late, and no move waits behind them
        self._local = ThreadPoolExecutor(2)  # only one waits long in ask_aside()
        # Two are always free, to tell those who find no place at the computer.
        self._thinking = ThreadPoolExecutor(thinking.QUEUE.most + 2)
        self._refusals = ThreadPoolExecutor(1)  # a crowd of waiting players is refused all at once
        self._patience = PATIENCE
        self._deadlines: set[asyncio.Timeout] = set()

    async def ask(self, scope: Scope, body: bytes) -> list[Message]:
        """Django's whole answer to a request."""
        route, run = is_valid_path(scope["path"]), asyncio.get_running_loop().run_in_executor
        if route and hasattr(route.func, "may_think"):
            return await run(self._thinking, _call, self._site, scope, body)
        if not (route and hasattr(route.func, "needs_database")):
            return await run(self._local, _call, self._site, scope, body)
        threads = self._polls if hasattr(route.func, "is_poll") else self._online
        deadline = asyncio.timeout(self._patience)
        try:
            async with deadline:
                self._deadlines.add(deadline)
                return await run(threads, _call, self._site, scope, body)
        except TimeoutError:
            if self._patience < PATIENCE:  # there is no time left to word it
                return bare(503)
            logger.warning("The database did not answer in time.")
        finally:
            self._deadlines.discard(deadline)
        # The stuck thread cannot be interrupted, so a free one words the refusal.
        return await self.refuse(scope, error_handler(HTTPStatus.SERVICE_UNAVAILABLE))

    async def refuse(self, scope: Scope, refusal: WSGIApplication) -> list[Message]:
        run = asyncio.get_running_loop().run_in_executor
        return await run(self._refusals, _call, refusal, scope, b"")

    def hurry(self) -> None:
        """The server is stopping, and will not wait long for the database."""
        self._patience = PATIENCE_WHEN_STOPPING
        soon = asyncio.get_running_loop().time() + self._patience
        for deadline in self._deadlines:
            if not deadline.expired():
                deadline.reschedule(min(soon, deadline.when() or soon))


def bare(status: int) -> list[Message]:
    head = {"status": status, "headers": [(b"cache-control", b"no-store")]}
    return [{"type": "http.response.start", **head}, {"type": "http.response.body"}]


def _call(site: WSGIApplication, scope: Scope, body: bytes) -> list[Message]:
    head: Message = {"type": "http.response.start"}

    def start_response(status: str, headers: list[tuple[str, str]]) -> None:
        head["status"] = int(status[:3])
        head["headers"] = [(k.lower().encode(), v.strip().encode("latin-1")) for k, v in headers]

    # WSGI would take X_Forwarded_For for X-Forwarded-For.
    scope["headers"] = [header for header in scope["headers"] if b"_" not in header[0]]
    environ = build_environ(scope, BytesIO(body))  # type: ignore[arg-type]
    with closing(site(environ, start_response)) as chunks:  # type: ignore[type-var,arg-type]
        return [head, {"type": "http.response.body", "body": b"".join(chunks)}]
