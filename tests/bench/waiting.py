"""Players wait on one worker, each with a badge, while 20 moves a second are made."""

import asyncio
import gc
import signal
import tempfile
import time
from contextlib import suppress
from random import Random

import psutil

from tests.bench.move import BROWSER, cpu_of
from tests.bench.report import percentile, report
from tests.hosting.parts import PostgreSQL
from tests.support.bots import Bot, Connection, Match, changes, run
from tests.support.server import UNLIMITED, Server

MOVES_A_SECOND, SECONDS = 20, 40
ELSEWHERE = 4  # the players of every fourth room are on another page, and have only the badge


class Crowd:
    def __init__(self, server):
        self.server, self.rng = server, Random(1)
        self.matches, self.followers, self.held = [], [], set()
        self.sent, self.delays, self.refused = {}, {}, 0

    async def grow_to(self, players):
        """And then lets each wait end once, so that they are spread as on a site that has run."""
        while len(self.matches) < players // 2:
            match = await Match.begin(self.server.port)
            self.matches.append(match)
            path = match.path if len(self.matches) % ELSEWHERE else "/privacy/"
            for bot in (match.x, match.o):
                bot.headers = BROWSER
                page = await bot.request(path, htmx=False)
                self.followers.append(asyncio.create_task(self.follow(bot, page.topics)))
        await asyncio.sleep(25)

    def count(self, reply):
        assert reply.status in (200, 204, 503), reply
        self.refused += reply.status == 503

    async def follow(self, bot, topics):
        """What wait.js does. Notes how long each move took to reach a player who was held."""
        shows = "game" if "game" in topics else "badge"
        with suppress(OSError, asyncio.IncompleteReadError):  # the server has stopped
            while True:
                self.held.add(bot)
                reply = await bot.request(changes(topics))
                self.count(reply)
                topics |= reply.topics
                if shows in reply.topics and (started := self.sent.pop(bot, None)):
                    self.delays[shows].append(time.perf_counter() - started)
                if pause := int(reply.headers.get("retry-after", 0)):
                    self.held.discard(bot)
                    self.sent.pop(bot, None)
                    await asyncio.sleep(pause)

    async def move(self, match):
        connection = await Connection.to(self.server.port)
        mover, opponent = match.sides
        if opponent in self.held:
            self.sent[opponent] = time.perf_counter()
        reply = await match.post(mover, connection, square=self.rng.choice(match.free))
        self.count(reply)
        if reply.status == 503:
            self.sent.pop(opponent, None)
        else:
            match.latest = reply
        connection.close()

    async def play(self):
        """The p95 from sending a move to its reaching a room's page, and a badge, in ms."""
        self.delays, start = {"game": [], "badge": []}, time.perf_counter()
        gc.collect()
        gc.freeze()  # or this process's own pauses would count
        order = self.rng.sample(self.matches, len(self.matches))
        async with asyncio.TaskGroup() as tasks:
            for number in range(MOVES_A_SECOND * SECONDS):
                moment = start + (number + self.rng.random()) / MOVES_A_SECOND
                await asyncio.sleep(moment - time.perf_counter())
                if not (match := order[number % len(order)]).is_over:
                    tasks.create_task(self.move(match))
        while self.sent:
            await asyncio.sleep(0.1)
        return {shows: percentile(delays, 95) * 1000 for shows, delays in self.delays.items()}


async def measure(server, database):
    crowd = Crowd(server)
    assert (await Bot(server.port).request("/ultimate/review/5551/")).status == 200  # the search
    await crowd.grow_to(1000)
    few = await crowd.play()
    report(f"{database}, 1,000 waiting: move to opponent, p95", few["game"], "ms", 100)

    await crowd.grow_to(3000)
    start = cpu_of(server)
    await asyncio.sleep(SECONDS)
    report("idle CPU with 3,000 waiting", (cpu_of(server) - start) / SECONDS * 100, "%", 10.5)

    await crowd.grow_to(10_000)
    many = await crowd.play()
    report(
        f"10,000 waiting, {many['game']:.0f} ms, over 1,000", many["game"] / few["game"], "×", 1.5
    )
    report("move to badge with 1,000, p95", few["badge"], "ms", 300)
    report("with 10,000", many["badge"], "ms", 300)
    memory = psutil.Process(server.process.pid).memory_info().rss / 1e6
    report("memory (resident) with 10,000 waiting and the search", memory, "MB", 400)

    await crowd.grow_to(12_000)
    report(
        "move to opponent with 2,000 more than are held, p95", (await crowd.play())["game"], "ms"
    )
    report("requests that got a 503", crowd.refused, "", 0)
    assert not any(follower.done() for follower in crowd.followers)

    start = time.perf_counter()
    assert await asyncio.to_thread(server.stop, signal.SIGINT) == 0
    report("Ctrl-C to exit with 10,000 waiting", time.perf_counter() - start, "s", 2)
    assert all("waiting players" in line for line in server.log.splitlines()), server.log[-2000:]


def on(database, **variables):
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder, **UNLIMITED, **variables) as server,
    ):
        run(measure(server, database), seconds=1800)


def main():
    on("SQLite")
    with tempfile.TemporaryDirectory() as folder:
        postgresql = PostgreSQL(folder)
        try:
            on("PostgreSQL", DATABASE_URL=postgresql.new_database())
        finally:
            postgresql.stop()
