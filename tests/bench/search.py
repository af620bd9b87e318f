"""Ultimate's search, and the pages that need it, against the release before it was compiled."""

import asyncio
import subprocess
import sys
import tempfile
import time
from itertools import product
from random import Random
from statistics import harmonic_mean, mean

from games.core import notation
from games.core.board import Mark
from games.core.opponent import Difficulty
from games.core.ultimate.board import UltimateGame
from games.core.ultimate.opponent import choose_move
from tests.bench import baseline
from tests.bench.match import FIRST_SEED
from tests.bench.move import cpu_of
from tests.bench.report import report
from tests.support.bots import Bot, run
from tests.support.server import ROOT, Server, environment

SPEED_GAMES, CLASS = 8, 30
PAIRINGS = list(product(list(Difficulty)[:5], repeat=2))
WITH_ACCURACIES = 1.7  # what a review may cost over one without them, as that release's were


def played(seed):
    levels, rng = dict(zip(Mark, PAIRINGS[seed % len(PAIRINGS)], strict=True)), Random(seed)
    game = UltimateGame()
    while not game.board.outcome:
        game = game.play(choose_move(game.board, levels[game.board.turn], rng))
    return game


def review_path(seed):
    return f"/ultimate/review/{notation.write(played(seed))}/"


def position_paths(seed):
    """Every tenth position of a game."""
    game = played(seed)
    lengths = range(1 + seed % 10, game.length, 10)
    return [f"/ultimate/explore/{notation.write(game.truncate(n))}/" for n in lengths]


def speed(source, seed):
    command = [sys.executable, ROOT / "tests/bench/search_speed.py", str(seed)]
    return float(subprocess.check_output(command, env=environment(PYTHONPATH=source)))


async def opened(server, path):
    bot = Bot(server.port)
    page = await baseline.open_analysed(bot, path)
    bot.close()
    return page.status == 200 and "data-awaits" not in page.text


async def cpu_for(server, path):
    start = cpu_of(server)
    assert await opened(server, path), path
    return 1000 * (cpu_of(server) - start)


async def compare_cpu(label, servers, paths, at_most):
    pairs = [[await cpu_for(server, path) for server in servers] for path in paths]
    ours, theirs = zip(*pairs, strict=True)
    report(f"{label}: CPU, mean of {len(pairs)}", mean(ours), "ms")
    report("  worst", max(ours), "ms")
    report(f"  over the {mean(theirs):,.0f} ms before", mean(ours) / mean(theirs), "×", at_most)


async def a_class_reviews(server, paths):
    """How many were refused, and when the last was done."""
    start = time.monotonic()
    results = await asyncio.gather(*(opened(server, path) for path in paths))
    return results.count(False), time.monotonic() - start


async def measure(servers):
    for server in servers:  # loads what a first request needs
        await opened(server, review_path(0))
        await opened(server, position_paths(0)[0])
    seeds = range(FIRST_SEED, FIRST_SEED + len(PAIRINGS))
    await compare_cpu("a review", servers, map(review_path, seeds), round(WITH_ACCURACIES / 6, 2))
    positions = [path for seed in seeds for path in position_paths(seed + 100)]
    await compare_cpu("the analysis board", servers, positions, 0.25)
    paths = [review_path(FIRST_SEED + 200 + n) for n in range(CLASS)]
    (refused, last), (_, before) = [await a_class_reviews(server, paths) for server in servers]
    report(f"{CLASS} reviews at one moment: refused", refused, at_most=0)
    at_most = round(WITH_ACCURACIES / 5, 2)
    report(f"  the last, {last:.1f} s, over the {before:.0f} s before", last / before, "×", at_most)


def main():
    with baseline.source() as old, tempfile.TemporaryDirectory() as folder:
        speeds = [[speed(s, FIRST_SEED + n) for s in (str(ROOT), old)] for n in range(SPEED_GAMES)]
        ours, theirs = map(harmonic_mean, zip(*speeds, strict=True))
        report("positions for a second of CPU", ours / 1e6, "million")
        report(f"  over the {theirs:,.0f} before", ours / theirs, "×", at_least=25)
        with Server(f"{folder}/new") as new, Server(f"{folder}/old", PYTHONPATH=old) as before:
            run(measure([new, before]), seconds=1200)
