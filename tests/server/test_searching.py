"""Ultimate's compiled search under the real command: loading it, and crowds that need it."""

import asyncio
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from random import Random

import psutil
import pytest

from tests.support import soak
from tests.support.bots import Bot, run
from tests.support.server import Server, wait_for
from tests.support.ultimate import examples, reference
from tests.support.ultimate.study import entries, reviewed
from tests.support.visitor import Visitor
from tictactoe.server.thread_pools import DEADLINE


def has_numba(server):
    return any("llvmlite" in each.path for each in psutil.Process(server.process.pid).memory_maps())


def a_move(server):
    return Visitor(server.url).open("/ultimate/").play([55])


def a_classic_game(server):
    visitor = Visitor(server.url)
    assert visitor.open().choose(mode="local").play(14253).status == "Winner: X"
    return visitor


def test_it_is_loaded_at_first_use_and_compiled_once_into_the_data_folder(tmp_path):
    def compiled():
        return {file: file.stat().st_mtime for file in (tmp_path / "compiled").rglob("*.nbc")}

    with Server(tmp_path, NUMBA_CACHE_DIR=None) as server:
        visitor = a_classic_game(server)
        for path in ("/history/", "/review/14253/", "/learn/take/", "/online/", "/explore/"):
            assert visitor.open(path).code == 200
        assert not has_numba(server)
        assert (a_move(server).board.count("O"), has_numba(server)) == (1, True)
        assert (first := compiled())
    with Server(tmp_path, NUMBA_CACHE_DIR=None) as server:
        assert (a_move(server).board.count("O"), server.log) == (1, "")
        assert compiled() == first


def test_a_slow_load_holds_up_no_classic_page_and_is_no_fault_of_the_database(tmp_path):
    """Whoever imports Numba waits here until the test lets them go."""
    (tmp_path / "sitecustomize.py").write_text(f"""
import os, sys, time
def hold(event, arguments):
    while event == "import" and arguments[0] == "numba" and not os.path.exists(r"{tmp_path}/go"):
        open(r"{tmp_path}/loading", "w").close()
        time.sleep(0.05)
sys.addaudithook(hold)
""")
    with Server(tmp_path, PYTHONPATH=str(tmp_path)) as server, ThreadPoolExecutor(6) as threads:
        moves = [threads.submit(a_move, server) for _ in range(5)]
        review = threads.submit(reviewed, Visitor(server.url), examples.X_WINS)
        wait_for((tmp_path / "loading").exists)
        time.sleep(DEADLINE + 0.5)
        a_classic_game(server)
        (tmp_path / "go").touch()
        assert [move.result().board.count("O") for move in moves] == [1] * 5
        assert (len(entries(review.result())), server.log) == (17, "")


@pytest.mark.soak
def test_a_class_of_30_may_all_move_at_once_and_then_all_open_a_review(tmp_path):
    """The long searches are left to a soak, as a busy machine would run into the deadline."""
    level, digits = soak.count(("medium", 24), ("master", None))

    def opening(seed):
        return reviewed(Visitor(server.url), reference.random_game(Random(seed))[:digits])

    with Server(tmp_path) as server, ThreadPoolExecutor(30) as threads:
        pages = [Visitor(server.url).open("/ultimate/").choose(difficulty=level) for _ in range(30)]
        played = list(threads.map(lambda page: page.play([55]), pages))
        assert {(page.notice, page.board.count("O")) for page in played} == {("", 1)}
        assert all(page.has("[data-grade]") for page in threads.map(opening, range(30)))


def test_300_reviews_that_are_abandoned_cost_another_address_nothing(tmp_path):
    async def abandon(moves):
        bot = Bot(server.port, "127.0.0.2")
        with suppress(TimeoutError):
            await asyncio.wait_for(bot.request(f"/ultimate/review/{moves}/", htmx=False), 0.5)
        bot.close()

    async def statuses():
        rng = Random(1)
        await asyncio.gather(*(abandon(reference.random_game(rng)) for _ in range(300)))
        paths = [f"/ultimate/review/{examples.X_WINS}/", "/ultimate/explore/55/", "/"]
        bots = [Bot(server.port, address) for address in ("127.0.0.3", "127.0.0.2")]
        return [(await bot.request(path, htmx=False)).status for bot in bots for path in paths]

    with Server(tmp_path) as server:
        a_move(server)
        assert (run(statuses()), server.log) == ([200] * 6, "")


def test_while_sqlite_is_locked_20_moves_wait_for_one_deadline_and_not_for_each_other(tmp_path):
    """Each try at the lock takes 6 s, so the first 503 that is not the deadline's comes at 12."""
    with Server(tmp_path) as server, ThreadPoolExecutor(20) as threads:
        pages = [a_move(server) for _ in range(20)]
        with closing(sqlite3.connect(tmp_path / "rooms.sqlite3")) as other:
            other.execute("BEGIN IMMEDIATE")
            moves = [threads.submit(page.play, page.playable[:1]) for page in pages]
            wait_for(lambda: all(move.done() for move in moves), seconds=11.5)
        assert {move.result().code for move in moves} == {503}
        assert all("cannot reach your games" in move.result().text() for move in moves)
        assert a_move(server).board.count("O") == 1
