"""Waiting for topics to change, on the event loop rather than in Django's threads.

Twenty times a second, one query reads the latest rows of the log of changes. Only the waiters on
those channels are then compared with the database, in a batch, so the cost does not grow with the
number who wait. Each new wait is compared too. That covers a change made since its page was drawn,
and repairs any that the log has missed.
"""

import asyncio
import gc
import logging
import random
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import count, islice
from typing import Any

from django.db import Error as DatabaseError
from django.db import connection
from django.db.models.functions import Now

from games.live.models import Change
from games.live.topics import Topic, outdated

INTERVAL = 0.05  # seconds
NEW_WAITS_EVERY = 5  # rounds between comparisons of new waits, which have seldom missed anything
MAX_NEW_WAITS = 500  # in one batch, so that a crowd that arrives holds up no move
# Seconds by which each reading overlaps the last, as a change is stamped before it is committed.
OVERLAP = 3.0
QUERY_TIMEOUT = 5.0

logger = logging.getLogger(__name__)


@dataclass(eq=False, slots=True)
class Waiter:
    topics: list[Topic]
    is_held: bool
    outdated: asyncio.Future[list[Topic]] = field(default_factory=asyncio.Future)

    def wake(self, outdated: list[Topic]) -> None:
        if not self.outdated.done():
            self.outdated.set_result(outdated)

    def release(self, *_: object) -> None:
        self.wake([])


class Watcher:
    def __init__(self) -> None:
        self.holding = 0
        self.is_failing = False
        self._by_channel: dict[str, set[Waiter]] = defaultdict(set)
        self._new: dict[Waiter, None] = {}  # in order of arrival
        self._read_at, self._seen = time.monotonic(), set[int]()
        self._thread = ThreadPoolExecutor(1)
        self._task: asyncio.Task[None] | None = None

    async def wait(
        self, topics: list[Topic], seconds: float, hung_up: asyncio.Future[Any]
    ) -> list[Topic]:
        """Wait until a topic is outdated, and return those that are. With 0 s, look once."""
        waiter = Waiter(topics, is_held=seconds > 0)
        self._new[waiter] = None
        for topic in topics:
            self._by_channel[topic.channel].add(waiter)
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._watch())
        # Varied, so that pages which arrived together do not all come back together.
        timeout = seconds * random.uniform(0.8, 1) or QUERY_TIMEOUT * 2
        timer = asyncio.get_running_loop().call_later(timeout, waiter.release)
        hung_up.add_done_callback(waiter.release)
        self.holding += waiter.is_held
        try:
            return await waiter.outdated
        finally:
            timer.cancel()
            self.holding -= waiter.is_held
            self._new.pop(waiter, None)
            for topic in topics:
                self._by_channel[topic.channel].discard(waiter)
                if not self._by_channel[topic.channel]:
                    del self._by_channel[topic.channel]

    def release_all(self) -> None:
        for waiters in self._by_channel.values():
            for waiter in waiters:
                waiter.release()

    async def _watch(self) -> None:
        self._read_at = time.monotonic()
        for round_number in count():
            await asyncio.sleep(INTERVAL)
            # A full collection takes half a second with 10,000 waiting, so they make it rarer.
            gc.set_threshold(*gc.get_threshold()[:2], 10 + self.holding // 20)
            if not (self._by_channel or self.is_failing):
                return
            try:
                async with asyncio.timeout(QUERY_TIMEOUT):
                    await self._look(at_new_waits=round_number % NEW_WAITS_EVERY == 0)
                self.is_failing = False
            except (DatabaseError, TimeoutError) as error:
                logger.warning("The database did not answer: %r", error)
                self._thread.submit(lambda: connection.close())  # to connect afresh
                self.is_failing = True
                self.release_all()

    async def _look(self, *, at_new_waits: bool) -> None:
        in_thread = asyncio.get_running_loop().run_in_executor
        channels = await in_thread(self._thread, self._announced_channels)
        due = {waiter for channel in channels for waiter in self._by_channel.get(channel, ())}
        if due or at_new_waits or not all(waiter.is_held for waiter in self._new):
            due.update(islice(self._new, MAX_NEW_WAITS))
        if not due:
            return
        topics = {topic for waiter in due for topic in waiter.topics}
        stale = await in_thread(self._thread, outdated, topics)
        for waiter in due:
            self._new.pop(waiter, None)
            if (own := [topic for topic in waiter.topics if topic in stale]) or not waiter.is_held:
                waiter.wake(own)

    def _announced_channels(self) -> set[str]:
        """The channels that the log has named since the last call."""
        now = time.monotonic()
        since = Now() - timedelta(seconds=now - self._read_at + OVERLAP)
        rows = dict(Change.objects.filter(made_at__gte=since).values_list("id", "channels"))
        unseen, self._seen, self._read_at = rows.keys() - self._seen, set(rows), now
        return {channel for row in unseen for channel in rows[row].split()}
