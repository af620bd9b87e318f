"""Waiting for topics to change, on the event loop rather than in Django's threads.

Twenty times a second, one query reads the latest rows of the log of changes. Only the waiters on
those channels are then compared with the database, in a batch, so the cost does not grow with the
number who wait. Each new wait is compared too. That covers a change made since its page was drawn,
and repairs any that the log has missed.
"""

import asyncio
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
NEW_WAITS_EVERY = 5  # rounds, as few of them have missed anything
MOST_NEW_WAITS = 500  # in one batch, so that a crowd that arrives holds up no move
OVERLAP = 3.0  # of each reading with the last, as a change is stamped before it is committed
LONGEST_QUERY = 5.0

logger = logging.getLogger(__name__)


@dataclass(eq=False, slots=True)
class Waiter:
    topics: list[Topic]
    seconds: float
    is_outdated: asyncio.Future[bool] = field(default_factory=asyncio.Future)

    def wake(self, *, is_outdated: bool) -> None:
        if not self.is_outdated.done():
            self.is_outdated.set_result(is_outdated)


class Watcher:
    def __init__(self) -> None:
        self.holding = 0
        self.is_failing = False
        self._by_channel: dict[str, set[Waiter]] = defaultdict(set)
        self._new: dict[Waiter, None] = {}  # in order of arrival
        self._read_at, self._seen = time.monotonic(), set[int]()
        self._thread = ThreadPoolExecutor(1)
        self._task: asyncio.Task[None] | None = None

    async def wait(self, topics: list[Topic], seconds: float, hung_up: asyncio.Future[Any]) -> bool:
        """Whether any is outdated within that time. With 0 seconds, they are compared once."""
        waiter, channels = Waiter(topics, seconds), {topic.channel for topic in topics}
        self._new[waiter] = None
        for channel in channels:
            self._by_channel[channel].add(waiter)
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._watch())
        self.holding += bool(seconds)
        try:
            # Varied, so that pages which arrived together do not all come back together.
            timeout = seconds * random.uniform(0.8, 1) or None
            ends = [waiter.is_outdated, hung_up]
            await asyncio.wait(ends, timeout=timeout, return_when=asyncio.FIRST_COMPLETED)
            return waiter.is_outdated.done() and waiter.is_outdated.result()
        finally:
            self.holding -= bool(seconds)
            self._new.pop(waiter, None)
            for channel in channels:
                self._by_channel[channel].remove(waiter)
                if not self._by_channel[channel]:
                    del self._by_channel[channel]

    def release_all(self) -> None:
        for waiter in set().union(*self._by_channel.values()):
            waiter.wake(is_outdated=False)

    async def _watch(self) -> None:
        self._read_at = time.monotonic()
        for round_number in count():
            await asyncio.sleep(INTERVAL)
            if not (self._by_channel or self.is_failing):
                return
            try:
                async with asyncio.timeout(LONGEST_QUERY):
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
        if due or at_new_waits or not all(waiter.seconds for waiter in self._new):
            due.update(islice(self._new, MOST_NEW_WAITS))
        if not due:
            return
        topics = {topic for waiter in due for topic in waiter.topics}
        stale = await in_thread(self._thread, outdated, topics)
        for waiter in due:
            self._new.pop(waiter, None)
            if (is_outdated := not stale.isdisjoint(waiter.topics)) or not waiter.seconds:
                waiter.wake(is_outdated=is_outdated)

    def _announced_channels(self) -> set[str]:
        """Since the last call."""
        now = time.monotonic()
        since = Now() - timedelta(seconds=now - self._read_at + OVERLAP)
        rows = dict(Change.objects.filter(made_at__gte=since).values_list("id", "channels"))
        unseen, self._seen, self._read_at = rows.keys() - self._seen, set(rows), now
        return {channel for row in unseen for channel in rows[row].split()}
