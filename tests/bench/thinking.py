"""How long a classic move takes while Ultimate's computer is kept busy."""

import asyncio
import tempfile
import time
from random import Random

from games.web.thinking import QUEUE
from tests.bench.report import percentile, report
from tests.support.bots import Bot, run
from tests.support.server import Server
from tests.ultimate.reference import random_game

ROUNDS, SECONDS = 4, 5


async def play(port, path, delays, pause=0):
    """Against Hard, until cancelled."""
    bot, rng = Bot(port), Random()
    while True:
        page = await bot.request(path, {"do": "new", "difficulty": "hard"})
        while free := page.playable:
            move, start = (
                {"square": rng.choice(free), "revision": page.field("revision")},
                time.monotonic(),
            )
            page = await bot.request(path, move)
            delays.setdefault(page.status, []).append(time.monotonic() - start)
            await asyncio.sleep(pause if page.status == 200 else 0.5)


async def ask_for_analyses(port, delays):
    bot, rng = Bot(port), Random()
    while True:
        moves, start = random_game(rng), time.monotonic()
        page = await bot.request(f"/ultimate/review/{moves}/?analyse=1")
        delays.setdefault(page.status, []).append(time.monotonic() - start)
        await asyncio.sleep(0.1)


async def for_a_while(*clients):
    tasks = list(map(asyncio.create_task, clients))
    failed, _ = await asyncio.wait(tasks, timeout=SECONDS)
    for task in tasks:
        task.cancel()
    assert not failed, failed
    await asyncio.sleep(2)  # for what was still being searched


async def measure(port):
    idle, busy, hard, alone, beside, analyses, crowd = ({} for _ in range(7))
    await for_a_while(play(port, "/", {}), play(port, "/ultimate/", {}))
    for _ in range(ROUNDS):
        await for_a_while(play(port, "/", idle, 0.02))
        await for_a_while(
            play(port, "/", busy, 0.02), *(play(port, "/ultimate/", hard) for _ in range(4))
        )
        await for_a_while(play(port, "/ultimate/", alone, 0.1))
        await for_a_while(
            play(port, "/ultimate/", beside, 0.1),
            *(ask_for_analyses(port, analyses) for _ in range(4)),
        )
    await for_a_while(*(play(port, "/ultimate/", crowd) for _ in range(2 * QUEUE.share)))

    def p95(delays, status=200):
        return percentile(delays[status], 95) * 1000

    report("a classic move on an idle server, p95", p95(idle), "ms")
    report(f"while four keep Hard busy, {p95(busy):.1f} ms", p95(busy) / p95(idle), "×", 3)
    report("a move against Hard on an idle server, p95", p95(alone), "ms")
    report("while one address asks for four analyses at once", p95(beside), "ms")
    report(
        "a refusal among twice an address's share, median", percentile(crowd[422], 50) * 1000, "ms"
    )


def main():
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        run(measure(server.port), seconds=300)
