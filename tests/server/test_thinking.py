"""The process in which the computer thinks, under the real command."""

import re
import signal
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from itertools import chain, islice
from random import Random

import httpx
import psutil
import pytest

from games.web.thinking import QUEUE
from tests.support import soak
from tests.support.bots import Bot, run
from tests.support.server import Server, thinkers, wait_for
from tests.support.visitor import Visitor


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def a_move(server):
    return Visitor(server.url).open("/ultimate/").play([55])


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_it_starts_at_first_use_and_ends_with_its_worker(tmp_path, workers, how):
    with Server(tmp_path, "--workers", workers) as server:
        Visitor(server.url).open("/ultimate/").choose(side="O")
        assert thinkers(server, workers) == []
        assert a_move(server).board.count("O") == 1
        [thinker] = thinkers(server, workers)
        if how is signal.SIGINT:  # a terminal sends it to all of them
            assert server.stop(how) == 0
        else:
            server.process.send_signal(how)
        wait_for(lambda: is_gone(thinker) and server.process.poll() is not None)
        assert "Traceback" not in server.log if how is signal.SIGKILL else server.log == ""


def test_one_that_dies_is_replaced_and_nobody_notices(tmp_path):
    with Server(tmp_path) as server, ThreadPoolExecutor(1) as thread:
        page = a_move(server)
        for in_mid_search in (False, True):
            [thinker] = thinkers(server)
            thinker.suspend() if in_mid_search else thinker.kill()
            moved = thread.submit(page.play, page.playable[:1])
            if in_mid_search:
                a_classic_game(server)
                thinker.kill()
            page = moved.result()
            assert page.notice == ""
        assert page.board.count("O") == 3
        assert server.stop(signal.SIGINT) == 0
        assert server.log == ""


def a_classic_game(server):
    assert Visitor(server.url).open().choose(mode="local").play(14253).status == "Winner: X"


def test_past_a_networks_share_or_the_limit_a_move_is_refused_while_others_wait(tmp_path):
    def crowd(address):
        return [
            Visitor(
                server.url, transport=httpx.HTTPTransport(local_address=address, verify=False)
            ).open("/ultimate/")
            for _ in range(QUEUE.share + 2)
        ]

    with Server(tmp_path) as server, ThreadPoolExecutor(2 * QUEUE.most) as threads:
        crowds, waiting = [crowd("127.0.0.1"), crowd("127.0.0.2")], []
        a_move(server)
        [thinker] = thinkers(server)
        thinker.suspend()
        for pages, places in zip(crowds, [QUEUE.share, QUEUE.most - QUEUE.share], strict=True):
            waiting.append(as_completed([threads.submit(page.play, [55]) for page in pages]))
            for answer in islice(waiting[-1], len(pages) - places):
                assert "try again" in answer.result().notice
                assert "X" not in answer.result().board
        a_classic_game(server)
        thinker.resume()
        assert [answer.result().board.count("O") for answer in chain(*waiting)] == [1] * QUEUE.most


@pytest.mark.soak
@pytest.mark.timeout(3600)
def test_memory_levels_off(tmp_path):
    """Under soak the large caches fill, so that hardly anything is added at the end."""

    async def megabytes_after(games):
        for _ in range(games):
            level = rng.choice(["easy"] * 12 + ["medium"] * 7 + ["hard"])
            page = await bot.request("/ultimate/", {"do": "new", "difficulty": level})
            while free := page.playable:
                move = {"square": rng.choice(free), "revision": page.field("revision")}
                page = await bot.request("/ultimate/", move)
            assert "data-mood" in page.text
            await bot.request("/history/", htmx=False)
            if rng.random() < 0.1:
                await bot.request(
                    re.search("/ultimate/review/[0-9]+/", page.text)[0] + "?analyse=1"
                )
            await bot.request("/ultimate/", {"do": "hints" if rng.random() < 0.05 else "hints-off"})
        bot.close()
        processes = [psutil.Process(server.process.pid), *thinkers(server)]
        return sum(each.memory_info().rss for each in processes) / 2**20

    with Server(tmp_path) as server:
        bot, rng = Bot(server.port), Random(1)
        sizes = [run(megabytes_after(soak.count(2, 250)), 900) for _ in range(4)]
    print("MB after each quarter:", *map(round, sizes))
    assert sizes[3] - sizes[2] < soak.count(8, 3)
