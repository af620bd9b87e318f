"""Django's threads, and whose turn it is to use them.

There are separate pools, so that nobody waits behind the database or an analysis without need. In
each, a semaphore for every address keeps one thread free for the others, and puts that address's
further requests behind theirs. A request waits on the event loop, so it costs nothing to drop it
when its client hangs up or its deadline passes. One that has begun cannot be interrupted.
"""

import asyncio
import logging
import math
import random
import time
from collections import Counter
from collections.abc import MutableMapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from functools import cached_property
from importlib import import_module
from io import BytesIO
from typing import Any
from weakref import WeakValueDictionary
from wsgiref.types import WSGIApplication

from a2wsgi.wsgi import build_environ
from django.conf import settings
from django.urls import is_valid_path

from games.players.limits import network_of
from games.web import error_pages
from tictactoe.health import live
from tictactoe.middleware import client_address
from tictactoe.server.wsgi_handlers import error_handler

Scope = MutableMapping[str, Any]
Message = MutableMapping[str, Any]

DEADLINE = 7.0  # seconds; a page gives up before ten
BEGIN_WITHIN = 0.8  # the share of that within which a request must begin
DEADLINE_WHEN_STOPPING = 0.7
POLL_INTERVAL = 0.2
MAX_ANALYSES_WAITING = 40  # for one address, beside the one that runs
REFUSAL_DELAY = 2.0  # seconds at most, as wording refusals without a pause would slow all moves

logger = logging.getLogger(__name__)


class Job:
    """One request to a WSGI application."""

    def __init__(self, application: WSGIApplication, scope: Scope, body: bytes = b"") -> None:
        # WSGI would take X_Forwarded_For for X-Forwarded-For.
        scope["headers"] = [header for header in scope["headers"] if b"_" not in header[0]]
        self._application = application
        self._environ = dict(build_environ(scope, BytesIO(body)))  # type: ignore[arg-type]
        self._environ["CONTENT_LENGTH"] = str(len(body))  # it may have been sent in chunks
        self.network = network_of(client_address(self._environ))
        self.arrived_at, self.begun_at = time.monotonic(), 0.0

    def run(self) -> list[Message]:
        self.begun_at = time.monotonic()
        head: Message = {"type": "http.response.start"}

        def start_response(status: str, headers: list[tuple[str, str]]) -> None:
            head["status"] = int(status[:3])
            head["headers"] = [
                (k.lower().encode(), v.strip().encode("latin-1")) for k, v in headers
            ]

        response = self._application(self._environ, start_response)  # type: ignore[arg-type]
        with closing(response) as chunks:  # type: ignore[type-var]
            return [head, {"type": "http.response.body", "body": b"".join(chunks)}]


class FairPool:
    """A thread pool of which one address can use all threads but one."""

    def __init__(self, threads: int) -> None:
        self.executor = ThreadPoolExecutor(threads)
        self.answered_at = -math.inf  # when it last gave anything but a 503
        self._share = max(1, threads - 1)
        self._turns = WeakValueDictionary[str, asyncio.Semaphore]()

    async def run(self, job: Job) -> list[Message]:
        async with self._turns.setdefault(job.network, asyncio.Semaphore(self._share)):
            running = self.executor.submit(job.run)
            running.add_done_callback(self._note_answer)
            try:
                return await asyncio.wrap_future(running)
            except asyncio.CancelledError:
                await asyncio.wrap_future(running)  # keeps its turn, as its thread is still busy
                raise

    def _note_answer(self, done: Future[list[Message]]) -> None:
        if not done.cancelled() and done.result()[0]["status"] != 503:
            self.answered_at = time.monotonic()


class ThreadPools:
    """Runs each request in the pool that suits its view, and within a deadline."""

    def __init__(self, site: WSGIApplication) -> None:
        self._site = site
        self._without_database = FairPool(1)  # static files, /health/live and refusals
        self._views = FairPool(3)
        self._updates = FairPool(2)  # however many pages are woken, no move waits behind them
        self._analyses = FairPool(2)
        self._analyses_of = Counter[str]()  # by network
        self._stop_at = math.inf

    async def ask(self, scope: Scope, body: bytes, hung_up: asyncio.Future[Any]) -> list[Message]:
        """Django's whole answer to a request, or a 503 if it takes too long."""
        view = (route := is_valid_path(scope["path"])) and route.func
        if scope["path"].startswith(settings.STATIC_URL) or view is live:
            return await self.without_database(scope, self._site, body)
        if hasattr(view, "analyses") or hasattr(view, "searches"):
            # If loading fails, the view will say so.
            while not self._search_loaded.done() and time.monotonic() < self._stop_at:
                await asyncio.wait([self._search_loaded], timeout=POLL_INTERVAL)
        job = Job(self._site, scope, body)
        if not hasattr(view, "analyses"):
            return await self._in_time(self._views, job, scope, hung_up)
        if self._analyses_of[job.network] > MAX_ANALYSES_WAITING:
            # With jitter, or clients that ask again at once would be refused in bursts.
            await asyncio.sleep(random.uniform(0, REFUSAL_DELAY))
            return await self.without_database(scope, error_handler(error_pages.too_many_analyses))
        self._analyses_of += {job.network: 1}
        try:
            return await self._in_time(self._analyses, job, scope, hung_up)
        finally:
            self._analyses_of -= {job.network: 1}

    async def update(self, scope: Scope, hung_up: asyncio.Future[Any]) -> list[Message]:
        """Like `ask`, for a page that has been waiting."""
        return await self._in_time(self._updates, Job(self._site, scope), scope, hung_up)

    async def without_database(
        self, scope: Scope, application: WSGIApplication, body: bytes = b""
    ) -> list[Message]:
        return await self._without_database.run(Job(application, scope, body))

    def hurry(self) -> None:
        """Shorten all deadlines, as the server is stopping."""
        self._stop_at = time.monotonic() + DEADLINE_WHEN_STOPPING

    @property
    def is_stopping(self) -> bool:
        return self._stop_at < math.inf

    @cached_property
    def _search_loaded(self) -> asyncio.Future[Any]:
        """Load the search. Compiling takes seconds, which must not hold a view's thread."""
        loading = self._analyses.executor.submit(import_module, "games.core.ultimate.search")
        return asyncio.wrap_future(loading)

    async def _in_time(
        self, pool: FairPool, job: Job, scope: Scope, hung_up: asyncio.Future[Any]
    ) -> list[Message]:
        answer = asyncio.create_task(pool.run(job))
        try:
            while time.monotonic() < self._deadline(pool, job) and not hung_up.done():
                await asyncio.wait(
                    [answer, hung_up], timeout=POLL_INTERVAL, return_when=asyncio.FIRST_COMPLETED
                )
                if answer.done():
                    return answer.result()
        finally:
            answer.cancel()
        if hung_up.done() or self.is_stopping:  # nobody to word it for, or no time to
            return empty_response(503)
        if time.monotonic() - pool.answered_at < DEADLINE / 2:  # so the threads are not stuck
            logger.warning("A request was not answered in time, as too many were waiting.")
            return await self.without_database(scope, error_handler(error_pages.overloaded))
        logger.warning("The database did not answer in time.")
        return await self.without_database(scope, error_handler(error_pages.unavailable))

    def _deadline(self, pool: FairPool, job: Job) -> float:
        if pool is self._analyses:  # it waits for as long as those before it are getting done
            deadline = (job.begun_at or max(job.arrived_at, pool.answered_at)) + DEADLINE
        else:  # one that began at the last moment would be done for nothing
            deadline = job.arrived_at + DEADLINE * (1 if job.begun_at else BEGIN_WITHIN)
        return min(deadline, self._stop_at)


def empty_response(status: int) -> list[Message]:
    """An ASGI response with no body."""
    head = {"status": status, "headers": [(b"cache-control", b"no-store")]}
    return [{"type": "http.response.start", **head}, {"type": "http.response.body"}]


def with_headers(answer: list[Message], **headers: str) -> list[Message]:
    new = {name.replace("_", "-").encode(): value.encode() for name, value in headers.items()}
    answer[0]["headers"] = [*(h for h in answer[0]["headers"] if h[0] not in new), *new.items()]
    return answer
