"""While the database is down, locked or silent, every request is answered. Then all goes on."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager

import pytest

from tests.hosting.parts import PgBouncer, frozen, locked, stopped
from tests.support import soak
from tests.support.friends import Friends
from tests.support.server import Server, wait_for
from tests.support.visitor import Visitor

TROUBLES = ["file locked", "locked", "stopped", "frozen", "stopped, pooled", "frozen, pooled"]


@contextmanager
def file_locked(data_dir):
    with closing(sqlite3.connect(data_dir / "rooms.sqlite3")) as writer:
        writer.execute("BEGIN IMMEDIATE")
        yield


@pytest.mark.soak
@pytest.mark.parametrize("trouble", soak.count(TROUBLES[::2] + TROUBLES[-1:], TROUBLES))
def test_each_request_gets_the_503_and_the_site_recovers(postgresql, tmp_path, trouble):
    direct = url = "" if trouble == "file locked" else postgresql.new_database()
    outage = {
        "file locked": file_locked(tmp_path),
        "locked": locked(direct),
        "stopped": stopped(postgresql),
        "frozen": frozen(postgresql),
    }[trouble.partition(",")[0]]
    with ExitStack() as stack, ThreadPoolExecutor(30) as threads:
        if "pooled" in trouble:
            url = stack.enter_context(PgBouncer(postgresql)).url(direct)
        node = stack.enter_context(Server(tmp_path, DATABASE_URL=url))
        room = Friends(lambda: Visitor(node.url))
        room.o.press("Join")
        players = [Visitor(node.url, language="de") for _ in range(24)]
        pages = [
            each.open(path) for each, path in zip(players, ["/", "/ultimate/"] * 12, strict=True)
        ]
        pages = [page.choose(mode="local") for page in pages]
        stylesheet = pages[0].html.select_one("[rel=stylesheet]")["href"]
        with outage:
            # More than there are threads, so that every one that may be stuck is.
            moves = threads.map(lambda page: page.play(page.playable[:1]), pages)
            for path in (stylesheet, "/health/live"):
                assert Visitor(node.url).open(path).code == 200
            answers = [(page.code, page.text("h1")) for page in moves]
            assert answers == [(503, "Gleich wieder da")] * len(pages)
            assert Visitor(node.url).open("/static/gone.css").code == 404
        wait_for(lambda: all(Visitor(node.url).open("/healthz").code == 200 for _ in range(8)))
        for player in players[::2]:  # a move can still commit after its 503, but only once
            page = wait_for(lambda player=player: (found := player.open()).code == 200 and found)
            assert page.board in (".........", "X........")
        assert room.play(5).o.board == "....X...."
        assert "Traceback" not in node.log
        assert len(node.log.splitlines()) < 20, node.log
