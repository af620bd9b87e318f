"""Server CPU for a request, over a constant view of a bare Django project under Granian."""

import asyncio
import subprocess
import sys
import tempfile
from collections import Counter
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from random import Random

import psutil

from games.core import notation
from tests.bench.report import report
from tests.hosting.parts import PostgreSQL
from tests.support import games
from tests.support.bots import Bot, Connection, Match, changes, run
from tests.support.server import Process, Server, accepts, environment, free_port, wait_for
from tests.support.visitor import Visitor

CONNECTIONS, ROUNDS = 16, 6
MANY = "with 10,000 games"
CONSTANT_VIEW = """
from django.http import HttpResponse
from django.urls import path
urlpatterns = [path("", lambda request: HttpResponse("ok"))]
"""


class Player(Bot):
    """Sends what a browser does, and keeps its cookies. Each method counts the requests meant."""

    def __init__(self, port, number):
        super().__init__(port)
        self.rng, self.page, self.jar = Random(number), None, {}
        self.headers = f"Accept-Language: {'de' if number % 2 else 'en'}\r\n{BROWSER}"

    async def get(self, path):
        reply = await self.request(path, htmx=False)
        assert reply.status == 200, reply
        return 1

    async def new_game(self):
        level = self.rng.choice(["easy", "medium", "hard"])
        await self.request("/", {"do": "setup", "difficulty": level})
        self.page = await self.request("/", {"do": "new"})

    async def play_it_out(self):
        moves = 0
        while free := self.page.playable:
            data = {"square": self.rng.choice(free), "revision": self.page.field("revision")}
            self.page, moves = await self.request("/", data), moves + 1
            assert self.page.status == 200, self.page
        return moves

    async def next_question(self):
        self.page = await self.request("/learn/defend/")
        while not self.page.playable:  # an answer, or the end of a round
            data = {"do": "next", "revision": self.page.field("revision")}
            self.page = await self.request("/learn/defend/", data)

    async def answer(self):
        data = {
            "square": self.rng.choice(self.page.playable),
            "revision": self.page.field("revision"),
        }
        assert (await self.request("/learn/defend/", data)).status == 200
        return 1

    async def explore(self):
        game = games.random_game(self.rng, self.rng.randrange(1, 8))
        return await self.get(f"/explore/{notation.write(game)}/")


def players_with(server, count):
    """One for each connection, each with so many past games."""
    past = games.random_past(Random(1), count)
    players = [Player(server.port, number) for number in range(CONNECTIONS)]
    for player in players:
        player.jar = dict(games.give(Visitor(server.url), past).http.cookies)
    return players


BROWSER = (
    "User-Agent: Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Chrome/150.0.0.0 Mobile\r\n"
    "Accept: */*\r\nSec-Fetch-Site: same-origin\r\nSec-Fetch-Mode: cors\r\n"
)


async def online_game(match, rng):
    """As the pages do it: both players wait, and the one who moves gives up waiting to do so."""
    moves, line = 0, await Connection.to(match.x.port)
    while not match.is_over:
        mover, other = match.sides
        mine, theirs = (changes(match.latest.topics | bot.badge) for bot in match.sides)
        dropped = await Connection.to(mover.port)
        waiting = asyncio.create_task(mover.request(mine, over=dropped))
        update = asyncio.create_task(other.request(theirs, over=line))
        await asyncio.sleep(0.3)
        waiting.cancel()
        dropped.close()
        await match.move(rng.choice(match.free))
        assert list((await update).topics) == ["game"]
        moves += 1
    line.close()
    return moves


async def in_a_room(port):
    match = await Match.begin(port)
    for bot in match.sides:
        bot.badge = {"badge": (await bot.request(match.path, htmx=False)).topics["badge"]}
    return match


def cpu_of(server):
    """From the scheduler's own count, which is finer than clock ticks."""
    main = psutil.Process(server.process.pid)
    threads = [(each.pid, t.id) for each in [main, *main.children(True)] for t in each.threads()]
    return (
        sum(int(Path(f"/proc/{p}/task/{t}/schedstat").read_text().split()[0]) for p, t in threads)
        / 1e9
    )


async def measure(floor, server, crowded, on_postgresql):
    bare = [Player(floor.port, number) for number in range(CONNECTIONS)]
    # Those who read are not those who play, so that their games stay 100.
    readers, players = players_with(server, 100), players_with(server, 100)
    veterans = players_with(crowded, 10_000)
    rooms = {
        each: [await in_a_room(each.port) for _ in players] for each in (server, on_postgresql)
    }
    rng = Random(1)

    async def again(match):
        if match.is_over:
            await match.rematch()

    # Each is a name, a server, who asks, how often in a round, what is timed, and what comes first.
    turns = [
        ("floor", floor, bare, 150, partial(Player.get, path="/"), None),
        ("a local move", server, players, 8, Player.play_it_out, Player.new_game),
        ("the game page", server, readers, 15, partial(Player.get, path="/"), None),
        ("/history/", server, readers, 5, partial(Player.get, path="/history/"), None),
        (f"a local move {MANY}", crowded, veterans, 8, Player.play_it_out, Player.new_game),
        (f"the game page {MANY}", crowded, veterans, 15, partial(Player.get, path="/"), None),
        (f"/history/ {MANY}", crowded, veterans, 5, partial(Player.get, path="/history/"), None),
        ("an answer", server, players, 5, Player.answer, Player.next_question),
        ("an explorer page", server, players, 5, Player.explore, None),
        ("an online move", server, rooms[server], 1, partial(online_game, rng=rng), again),
        (
            "on PostgreSQL",
            on_postgresql,
            rooms[on_postgresql],
            2,
            partial(online_game, rng=rng),
            again,
        ),
    ]
    cpu, count = Counter(), Counter()
    for warm in [False, *[True] * ROUNDS]:
        for name, serving, askers, times, timed, before in turns:

            async def repeat(asker, timed=timed, times=1 if before else times):
                return sum([await timed(asker) for _ in range(times)])

            for _ in range(times if before else 1):
                if before:
                    await asyncio.gather(*map(before, askers))
                start = cpu_of(serving)
                done = sum(await asyncio.gather(*map(repeat, askers)))
                cpu[name] += warm * (cpu_of(serving) - start)
                count[name] += warm * done
    return {name: cpu[name] / count[name] for name in cpu}


def bare_project(folder):
    start_project = [sys.executable, "-m", "django", "startproject", "bare", folder]
    subprocess.run(start_project, env=environment(), check=True)
    Path(folder, "bare/urls.py").write_text(CONSTANT_VIEW)
    with Path(folder, "bare/settings.py").open("a") as settings:
        settings.write("DEBUG, ALLOWED_HOSTS = False, ['127.0.0.1']")
    port = free_port()
    options = ["--interface", "wsgi", "--blocking-threads", 1, "--no-log", "--port", port]
    floor = Process(
        [sys.executable, "-m", "granian", *options, "bare.wsgi:application"], cwd=folder
    )
    floor.port = port
    wait_for(lambda: accepts(port))
    return floor


def main():
    with ExitStack() as stack:
        folders = [stack.enter_context(tempfile.TemporaryDirectory()) for _ in range(5)]
        postgresql = PostgreSQL(folders[0])
        stack.callback(postgresql.stop)
        floor, *ours = map(
            stack.enter_context,
            [
                bare_project(folders[1]),
                Server(folders[2]),
                Server(folders[3]),
                Server(folders[4], DATABASE_URL=postgresql.new_database()),
            ],
        )
        cost = run(measure(floor, *ours), seconds=1200)
    report("the floor", cost["floor"] * 1e6, "µs")
    for name in ("a local move", "the game page", "/history/", "an online move", "on PostgreSQL"):
        most = 80 if name == "/history/" else None
        report(f"{name}, {cost[name] * 1000:.2f} ms", cost[name] / cost["floor"], "×", most)
    for name in ("a local move", "the game page", "/history/"):
        report(f"{name} {MANY}, over that", cost[f"{name} {MANY}"] / cost[name], "×", 1.5)
    report("an answer in a lesson, over a move", cost["an answer"] / cost["a local move"], "×", 2)
    report(
        "an explorer page, over the game page",
        cost["an explorer page"] / cost["the game page"],
        "×",
        3,
    )
