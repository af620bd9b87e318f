"""Players wait on one worker while 20 moves a second are made."""

import asyncio
import signal
import tempfile
import time
from contextlib import closing
from random import Random
from typing import NamedTuple
from urllib.parse import urlencode

import psutil

from tests.bench.report import percentile, report
from tests.hosting.parts import PostgreSQL
from tests.support.bots import Connection, Match, run
from tests.support.server import UNLIMITED, Server

MOVES_A_SECOND, SECONDS = 20, 20
BADGE_SECONDS = 13


class Figures(NamedTuple):
    delay: float
    memory: float
    stopping: float
    refused: int


class Crowd:
    def __init__(self, server):
        self.server, self.rng = server, Random(1)
        self.held, self.sent, self.delays = set(), {}, []
        self.refused = 0  # with a 503, after waiting too long for a thread

    def count(self, reply):
        assert reply.status in (200, 204, 503), reply
        self.refused += reply.status == 503

    async def follow(self, match, bot, arrives_after):
        """What room.js does. Notes how long each move took to reach a player who was held."""
        await asyncio.sleep(arrives_after)
        url = match.changes()
        while True:
            self.held.add(bot)
            reply = await bot.request(url)
            self.count(reply)
            started, pause = self.sent.pop(bot, None), int(reply.headers.get("retry-after", 0))
            if reply.status == 200:
                url = match.changes(reply)
                self.delays += [time.perf_counter() - started] if started else []
            elif started and not pause:
                self.sent[bot] = started
            if pause:
                self.held.discard(bot)
                await asyncio.sleep(pause)

    async def watch_badge(self, bot):
        """What the badge does, in another tab of this player."""
        await asyncio.sleep(self.rng.random() * BADGE_SECONDS)
        shown, tab = "", await Connection.to(self.server.port)
        with closing(tab):
            while True:
                reply = await bot.request(
                    f"/online/waiting/?{urlencode({'shown': shown})}", over=tab
                )
                self.count(reply)
                shown = reply.field("shown") if reply.status == 200 else shown
                await asyncio.sleep(BADGE_SECONDS)

    async def move(self, match):
        connection = await Connection.to(self.server.port)
        mover, opponent = match.sides
        if opponent in self.held:
            self.sent[opponent] = time.perf_counter()
        reply = await match.post(mover, connection, square=self.rng.choice(match.free))
        self.count(reply)
        if reply.status == 503:
            self.sent.pop(opponent, None)
        connection.close()

    async def measure(self, players, badges):
        matches = []
        for _ in range(players // 2):
            matches.append(await Match.begin(self.server.port))
            matches[-1].close()
        gathering = players / 200  # seconds
        async with asyncio.TaskGroup() as tasks:
            followers = [
                tasks.create_task(self.follow(match, bot, self.rng.random() * gathering))
                for match in matches
                for bot in (match.x, match.o)
            ]
            if badges:
                bots = [bot for match in matches for bot in (match.x, match.o)]
                followers += [tasks.create_task(self.watch_badge(bot)) for bot in bots]
            await asyncio.sleep(max(gathering, BADGE_SECONDS) + 2)
            start = time.perf_counter()
            for number, match in enumerate(self.rng.sample(matches, MOVES_A_SECOND * SECONDS)):
                await asyncio.sleep(
                    start + (number + self.rng.random()) / MOVES_A_SECOND - time.perf_counter()
                )
                tasks.create_task(self.move(match))
            while self.sent:
                await asyncio.sleep(0.1)
            memory = psutil.Process(self.server.process.pid).memory_info().rss / 1e6
            for follower in followers:
                follower.cancel()
        stopping = time.perf_counter()
        self.server.stop(signal.SIGINT)
        for match in matches:
            match.close()
        delay = percentile(self.delays, 95) * 1000
        return Figures(delay, memory, time.perf_counter() - stopping, self.refused)


def crowd(players, badges=False, **variables):
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder, **UNLIMITED, **variables) as server,
    ):
        return run(Crowd(server).measure(players, badges), seconds=300)


def on(database, variables):
    few = crowd(1000, **variables())
    badged = crowd(1000, badges=True, **variables())
    many = crowd(3000, **variables())
    crowded = crowd(3000, TICTACTOE_MAX_WAITING="1000", **variables())
    report(f"{database}, 1,000 waiting: move to opponent, p95", few.delay, "ms", 100)
    for name, figures, limit in [
        ("and 1,000 badges", badged, 2),
        ("3,000 waiting", many, 2),
        ("3,000 with room for 1,000", crowded, 4),
    ]:
        report(f"{name}, {figures.delay:.0f} ms, over that", figures.delay / few.delay, "×", limit)
    refused = sum(figures.refused for figures in (few, badged, many, crowded))
    report("requests that waited too long, in all four", refused, "", 0)
    report("memory (resident) with 3,000 waiting", many.memory, "MB", 160)
    report("Ctrl-C to exit with 3,000 waiting", many.stopping, "s", 2)


def main():
    on("SQLite", dict)
    with tempfile.TemporaryDirectory() as folder:
        postgresql = PostgreSQL(folder)
        try:
            on("PostgreSQL", lambda: {"DATABASE_URL": postgresql.new_database()})
        finally:
            postgresql.stop()
