"""Django's threads, in separate pools, so that nobody waits behind the database or a search."""

import asyncio
import logging
import math
import time
from collections.abc import MutableMapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from contextvars import Context
from http import HTTPStatus
from io import BytesIO
from typing import Any
from wsgiref.types import WSGIApplication

from a2wsgi.wsgi import build_environ
from django.conf import settings
from django.urls import is_valid_path

from games.web import thinking
from tictactoe.middleware.health import live
from tictactoe.server.wsgi_handlers import error_handler

Scope = MutableMapping[str, Any]
Message = MutableMapping[str, Any]

DEADLINE = 7.0  # seconds for a view, not counting its wait for a search; a page gives up after ten
DEADLINE_WHEN_STOPPING = 0.7
LOOK_EVERY = 0.2

logger = logging.getLogger(__name__)


class ThreadPools:
    def __init__(self, site: WSGIApplication) -> None:
        self._site = site
        self._without_database = ThreadPoolExecutor(1)  # static files, /health/live and refusals
        self._views = ThreadPoolExecutor(3)
        self._polls = ThreadPoolExecutor(1)  # they may be late, and no move waits behind them
        # Two are always free, to tell those who find no place at the computer.
        self._thinking = ThreadPoolExecutor(thinking.QUEUE.most + 2)
        self._analysing = ThreadPoolExecutor(thinking.QUEUE.most + 2)
        self._stop_at = math.inf

    async def ask(self, scope: Scope, body: bytes, *, as_poll: bool = False) -> list[Message]:
        """Django's whole answer to a request, or a 503 if the database holds it up."""
        route = is_valid_path(scope["path"])
        if scope["path"].startswith(settings.STATIC_URL) or (route and route.func is live):
            return await self.without_database(scope, self._site, body)
        threads = self._polls if as_poll else self._threads_for(route.func if route else None)
        wait, context = thinking.Wait(until=time.monotonic()), Context()
        context.run(thinking.latest_wait.set, wait)
        run = asyncio.get_running_loop().run_in_executor
        answer = run(threads, context.run, _call, self._site, scope, body)
        while time.monotonic() < min(wait.until + DEADLINE, self._stop_at):
            if (await asyncio.wait([answer], timeout=LOOK_EVERY))[0]:
                return answer.result()
        answer.cancel()  # which helps only if it has not begun: a thread cannot be interrupted
        if self._stop_at < math.inf:  # there is no time left to word it
            return bare(503)
        logger.warning("The database did not answer in time.")
        return await self.without_database(scope, error_handler(HTTPStatus.SERVICE_UNAVAILABLE))

    def _threads_for(self, view: object) -> ThreadPoolExecutor:
        if hasattr(view, "may_analyse"):
            return self._analysing
        if hasattr(view, "may_think"):
            return self._thinking
        return self._polls if hasattr(view, "is_poll") else self._views

    async def without_database(
        self, scope: Scope, application: WSGIApplication, body: bytes = b""
    ) -> list[Message]:
        run = asyncio.get_running_loop().run_in_executor
        return await run(self._without_database, _call, application, scope, body)

    def hurry(self) -> None:
        """The server is stopping, and will not wait long for the database."""
        self._stop_at = time.monotonic() + DEADLINE_WHEN_STOPPING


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
