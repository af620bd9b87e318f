"""Who waits how long while Ultimate's computer is kept busy, by a class or by a crawler."""

import asyncio
import tempfile
import time
from itertools import count
from random import Random
from statistics import mean

from tests.bench.match import FIRST_SEED
from tests.bench.report import percentile, report
from tests.bench.search import review_path
from tests.support.bots import Bot, run
from tests.support.server import Server
from tests.support.ultimate.reference import random_game

ROUNDS, SECONDS = 4, 5
CLASS, CRAWLERS, REVIEWS = 30, 60, 25


async def play(port, path, delays, pause=0, level="hard", address=None):
    """Until cancelled."""
    bot, rng = Bot(port, address), Random()
    while True:
        page = await bot.request(path, {"do": "new", "difficulty": level})
        while free := page.playable:
            move, start = (
                {"square": rng.choice(free), "revision": page.field("revision")},
                time.monotonic(),
            )
            page = await bot.request(path, move)
            delays.setdefault(page.status, []).append(time.monotonic() - start)
            await asyncio.sleep(pause if page.status == 200 else 0.5)


async def crawl(port):
    """Reviews without a pause, from an address of its own, even when they are refused."""
    bot, rng = Bot(port, "127.0.0.2"), Random()
    path = f"/ultimate/review/{random_game(rng)}/"
    try:
        while True:
            if (await bot.request(path, htmx=False)).status == 200:
                path = f"/ultimate/review/{random_game(rng)}/"
    finally:
        bot.close()


async def open_reviews(port, paths):
    bot, delays = Bot(port), []
    for path in paths:
        start = time.monotonic()
        assert (await bot.request(path, htmx=False)).status == 200
        delays.append(time.monotonic() - start)
    return 1000 * mean(delays)


async def pupil(port, start, every, delays):
    """Ten moves against Master, by the clock."""
    bot, rng = Bot(port), Random()
    page = await bot.request("/ultimate/", {"do": "new", "difficulty": "master"})
    for number in range(10):
        await asyncio.sleep(start + number * every - time.monotonic())
        move, sent = (
            {"square": rng.choice(page.playable), "revision": page.field("revision")},
            time.monotonic(),
        )
        page = await bot.request("/ultimate/", move)
        delays.setdefault(page.status, []).append(time.monotonic() - sent)


async def a_class_moves(port, label, apart, every):
    delays, start = {}, time.monotonic() + 1
    await asyncio.gather(*(pupil(port, start + n * apart, every, delays) for n in range(CLASS)))
    report(f"{label}: refused, of {10 * CLASS}", 10 * CLASS - len(delays[200]), at_most=0)
    report("  the longest wait", max(delays[200]), "s")


async def reviews_beside_a_crawler(port):
    """Of different games, as a review is kept, but between the same levels."""
    seeds = count(FIRST_SEED)
    first, second = ([review_path(next(seeds)) for _ in range(REVIEWS)] for _ in range(2))
    idle = await open_reviews(port, first)
    crawlers = [asyncio.create_task(crawl(port)) for _ in range(CRAWLERS)]
    await asyncio.sleep(1)
    beside = await open_reviews(port, second)
    for crawler in crawlers:
        crawler.cancel()
    report("a review on an idle server, mean", idle, "ms")
    report(f"  beside the crawler, {beside:.0f} ms", beside / idle, "×", 3)


def p95(delays):
    return percentile(delays[200], 95) * 1000


async def for_a_while(*clients):
    tasks = list(map(asyncio.create_task, clients))
    failed, _ = await asyncio.wait(tasks, timeout=SECONDS)
    for task in tasks:
        task.cancel()
    assert not failed, failed
    await asyncio.sleep(2)  # for what was still being searched


async def measure(port):
    await for_a_while(play(port, "/", {}), play(port, "/ultimate/", {}))
    for game, path in {"the classic game": "/", "Ultimate": "/ultimate/"}.items():
        idle, busy, beside = {}, {}, {}
        for _ in range(ROUNDS):
            await for_a_while(play(port, path, idle, 0.02))
            masters = (play(port, "/ultimate/", {}, level="master") for _ in range(4))
            await for_a_while(play(port, path, busy, 0.02, address="127.0.0.3"), *masters)
            crawlers = (crawl(port) for _ in range(CRAWLERS))
            await for_a_while(play(port, path, beside, 0.02), *crawlers)
        report(f"a move in {game} on an idle server, p95", p95(idle), "ms")
        report(f"  while four keep Master busy, {p95(busy):.0f} ms", p95(busy) / p95(idle), "×", 3)
        report(f"  beside the crawler, {p95(beside):.0f} ms", p95(beside) / p95(idle), "×")
    await reviews_beside_a_crawler(port)
    await a_class_moves(port, f"{CLASS} against Master, every 4 s", apart=4 / CLASS, every=4)
    await a_class_moves(port, f"{CLASS} against Master, at one moment", apart=0, every=4)


def main():
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        run(measure(server.port), seconds=900)
