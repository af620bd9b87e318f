"""A worker's memory over 1,000 games of Ultimate, of which a tenth are studied."""

import re
import tempfile
from pathlib import Path
from random import Random

import psutil

from tests.bench.report import report
from tests.support.bots import Bot, run
from tests.support.server import FreshServer


async def play(server, bot, rng, games):
    for _ in range(games):
        level = rng.choice(["easy"] * 12 + ["medium"] * 7 + ["hard", "master"])
        page = await bot.request("/ultimate/", {"do": "new", "difficulty": level})
        while free := page.playable:
            move = {"square": rng.choice(free), "revision": page.field("revision")}
            page = await bot.request("/ultimate/", move)
        assert "data-mood" in page.text
        await bot.request("/history/", htmx=False)
        if rng.random() < 0.1:
            moves = re.search("/ultimate/review/([0-9]+)/", page.text)[1]
            for step in range(0, len(moves) // 2, 4):
                await bot.request(f"/ultimate/review/{moves}/?step={step}")
                await bot.request(f"/ultimate/explore/{moves[: 2 * step + 2]}/?review={moves}")
        await bot.request("/ultimate/", {"do": "hints" if rng.random() < 0.05 else "hints-off"})
    bot.close()
    return psutil.Process(server.process.pid).memory_info()


def megabytes_after_each_quarter():
    """Resident, counting libraries as at their largest, since a host may page them out."""
    with tempfile.TemporaryDirectory() as folder:
        # Only the tests install SciPy, which Numba would load.
        Path(folder, "sitecustomize.py").write_text("import sys; sys.modules['scipy'] = None")
        with FreshServer(folder, PYTHONPATH=folder) as server:
            bot, rng = Bot(server.port), Random(1)
            sizes = [run(play(server, bot, rng, games), 1800) for games in (10, 240, 250, 250, 250)]
    libraries = max(size.shared for size in sizes)
    return [(size.rss - size.shared + libraries) / 2**20 for size in sizes[1:]]


def main():
    sizes = megabytes_after_each_quarter()
    for quarter, size in enumerate(sizes, start=1):
        report(f"after {250 * quarter:,} games", size, "MB", 230)
    report("growth in the last quarter", sizes[3] - sizes[2], "MB", 3)
