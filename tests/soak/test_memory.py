import re
from random import Random

import psutil
import pytest

from tests.support.bots import Bot, run
from tests.support.server import Server


@pytest.mark.soak
@pytest.mark.timeout(7200)
def test_memory_levels_off(tmp_path):
    """The large caches fill, so that hardly anything is added at the end."""

    async def megabytes_after(games):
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
        return psutil.Process(server.process.pid).memory_info().rss / 2**20

    with Server(tmp_path) as server:
        bot, rng = Bot(server.port), Random(1)
        sizes = [run(megabytes_after(250), 1800) for _ in range(4)]
    print("MB after each quarter:", *map(round, sizes))
    assert sizes[3] - sizes[2] < 3
    assert sizes[3] < 230
