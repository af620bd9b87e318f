"""Who waits how long while Ultimate's computer is kept busy, by a class or by a crawler."""

import asyncio
import tempfile
import time
from itertools import pairwise
from random import Random
from statistics import mean

from games.core import notation
from games.core.opponent import Difficulty
from games.core.ultimate.board import UltimateGame
from games.core.ultimate.opponent import choose_move
from tests.bench.report import percentile, report
from tests.support.bots import Bot, run
from tests.support.server import Server
from tests.ultimate.reference import random_game

ROUNDS, SECONDS = 4, 5
CLASS, CRAWLERS = 30, 60  # more than an address has places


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


async def crawl(port):
    """The analysis board, from an address of its own."""
    bot, rng = Bot(port, "127.0.0.2"), Random()
    while True:
        await bot.request(f"/ultimate/explore/{random_game(rng, 20)}/", htmx=False)


def game_at_medium(seed):
    rng, game = Random(seed), UltimateGame()
    while not game.board.outcome:
        game = game.play(choose_move(game.board, Difficulty.MEDIUM, rng))
    return notation.write(game)


async def open_review(port, moves, after=0):
    """When it was ready and how long that took, or None if it was refused."""
    await asyncio.sleep(after)
    bot, path, start = Bot(port), f"/ultimate/review/{moves}/", time.monotonic()
    await bot.request(path, htmx=False)
    await bot.wait_for_analysis(path)
    ready = time.monotonic()
    page = await bot.request(f"{path}?analyse=1")
    return (ready, ready - start) if "data-grade" in page.text else None


async def pupil(port, start, every, delays):
    """Ten moves against Hard, by the clock."""
    bot, rng = Bot(port), Random()
    page = await bot.request("/ultimate/", {"do": "new", "difficulty": "hard"})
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


async def a_class_reviews(port, idle):
    games, beside = list(map(game_at_medium, range(CLASS))), {}
    classic = asyncio.create_task(play(port, "/", beside, 0.02))
    opened = await asyncio.gather(*(open_review(port, game, n) for n, game in enumerate(games)))
    classic.cancel()
    ready, waits = zip(*filter(None, opened), strict=True)
    report(f"{CLASS} reviews, opened a second apart: unfinished", CLASS - len(ready), at_most=0)
    report("  finished before an earlier one", sum(a > b for a, b in pairwise(ready)), at_most=0)
    report("  the longest wait", max(waits), "s")
    report(f"  a classic move meanwhile, {p95(beside):.1f} ms", p95(beside) / p95(idle), "×", 3)


async def a_review_beside_a_crawler(port):
    async def mean_wait(seeds):
        return mean([(await open_review(port, game_at_medium(seed)))[1] for seed in seeds])

    report("a review on an idle server, mean", await mean_wait(range(100, 105)), "s")
    crawlers = [asyncio.create_task(crawl(port)) for _ in range(CRAWLERS)]
    report("  beside the crawler", await mean_wait(range(105, 110)), "s")
    for crawler in crawlers:
        crawler.cancel()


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
    idle, busy, hard, alone, beside = ({} for _ in range(5))
    await for_a_while(play(port, "/", {}), play(port, "/ultimate/", {}))
    for _ in range(ROUNDS):
        await for_a_while(play(port, "/", idle, 0.02))
        await for_a_while(
            play(port, "/", busy, 0.02), *(play(port, "/ultimate/", hard) for _ in range(4))
        )
        await for_a_while(play(port, "/ultimate/", alone, 0.1))
        await for_a_while(
            play(port, "/ultimate/", beside, 0.1), *(crawl(port) for _ in range(CRAWLERS))
        )
    report("a classic move on an idle server, p95", p95(idle), "ms")
    report(f"while four keep Hard busy, {p95(busy):.1f} ms", p95(busy) / p95(idle), "×", 3)
    report("a move against Hard on an idle server, p95", p95(alone), "ms")
    report(f"while a crawler asks for {CRAWLERS} positions at once", p95(beside), "ms")
    await a_class_moves(port, f"{CLASS} players, a move every 4 s", apart=4 / CLASS, every=4)
    await a_class_moves(port, f"{CLASS} players, all at one moment", apart=0, every=8)
    await a_class_reviews(port, idle)
    await a_review_beside_a_crawler(port)


def main():
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        run(measure(server.port), seconds=900)
