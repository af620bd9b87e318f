"""Waiting for rooms to change, on the event loop rather than in Django's threads.

One query serves all of a process's waiters. Asking the database, rather than being told by the
view that made the change, is what works across workers and nodes.
"""

import asyncio
import logging
import math
import random
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from typing import Any

from django.db import Error as DatabaseError
from django.db import connection
from django.db.models import Q
from django.db.models.functions import Now

from games.online.models import Room

INTERVAL = 0.05
# Each look overlaps the last, because a change is stamped a moment before it is committed.
OVERLAP = 2.0
# A lock can hold a commit up for longer, so now and then every room that is waited for is read.
READ_ALL_EVERY = 2.0
LONGEST_LOOK = 5.0
LONGEST_WAIT = 25.0  # below the idle time-outs of common proxies

logger = logging.getLogger(__name__)


class Watcher:
    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self.waiting = 0
        # By room: whom to wake, and the revision that they have seen.
        self._waiters: dict[str, dict[asyncio.Future[bool], int]] = defaultdict(dict)
        self._unread: set[str] = set()  # rooms to read by their code, as when a wait begins
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="watcher")
        self._watching: asyncio.Task[None] | None = None

    @property
    def is_full(self) -> bool:
        return self.waiting >= self.capacity

    async def wait(
        self, code: str, revision: int, hung_up: asyncio.Future[Any], longest: float = math.inf
    ) -> bool:
        """Whether the room is worth another look. False once there is no point in waiting on."""
        woken: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiters[code][woken] = revision
        self._unread.add(code)
        self.waiting += 1
        if self._watching is None or self._watching.done():
            self._watching = asyncio.create_task(self._watch())
        try:
            # Varied, so that pages which arrived together do not all come back together.
            timeout = min(longest, LONGEST_WAIT) * random.uniform(0.6, 1)
            await asyncio.wait([woken, hung_up], timeout=timeout, return_when="FIRST_COMPLETED")
            return woken.done() and woken.result()
        finally:
            self.waiting -= 1
            del self._waiters[code][woken]
            if not self._waiters[code]:
                del self._waiters[code]

    def close(self) -> None:
        """Answer everyone and take no more: an open wait would keep the server from stopping."""
        self.capacity = 0
        self._wake_all(look_again=False)

    async def _watch(self) -> None:
        looked_at = read_all_at = time.monotonic()
        while self._waiters:
            await asyncio.sleep(INTERVAL)
            previous, looked_at = looked_at, time.monotonic()
            if looked_at - read_all_at > READ_ALL_EVERY:
                self._unread, read_all_at = set(self._waiters), looked_at
            try:
                await self._look(timedelta(seconds=looked_at - previous + OVERLAP))
            except (DatabaseError, TimeoutError) as error:
                logger.warning("The database did not answer: %r", error)
                self._wake_all(look_again=True)  # each page finds out for itself how things stand

    async def _look(self, span: timedelta) -> None:
        unread, self._unread = self._unread, set()
        query = asyncio.wrap_future(self._thread.submit(_revisions, unread, span))
        revisions = await asyncio.wait_for(query, LONGEST_LOOK)
        for code in (unread | revisions.keys()) & self._waiters.keys():
            for woken, seen in self._waiters[code].items():
                # That a room has gone is news too.
                if revisions.get(code, math.inf) > seen and not woken.done():
                    woken.set_result(True)

    def _wake_all(self, *, look_again: bool) -> None:
        for waiters in self._waiters.values():
            for woken in waiters:
                if not woken.done():
                    woken.set_result(look_again)


def _revisions(codes: set[str], span: timedelta) -> dict[str, int]:
    """Of the rooms with these codes, and of all that were touched so recently."""
    rooms = Room.objects.filter(Q(code__in=codes) | Q(touched_at__gte=Now() - span))
    try:
        return dict(rooms.values_list("code", "revision"))
    except DatabaseError:
        connection.close()  # so that the next look connects afresh
        raise
