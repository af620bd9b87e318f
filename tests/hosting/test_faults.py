import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from random import Random

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.test_online import meet
from tests.hosting.parts import frozen, query, stopped
from tests.support import soak
from tests.support.server import Server, wait_for
from tests.support.visitor import Visitor


def marks(page):
    return {each["id"]: each["data-mark"] for each in page.html.select("#board button")}


class Pair:
    """Two players who never pause, and who send a post again until it gets a real answer."""

    def __init__(self, hosted, seed, variant):
        self.rng, self.games, self.failures = Random(seed), [], 0
        self.players = [hosted.visitor(), hosted.visitor()]
        made = self.players[0].open("/online/").press("Create room", variant=variant)
        self.url = made.response.url.path
        self.page = self.players[1].open(self.url).press("Join")

    def insist(self, player, method, **options):
        def attempt():
            try:
                page = player.request(method, self.url, htmx=True, **options)
            except httpx.TransportError:
                page = None
            if page and page.code not in (502, 503):
                assert page.code in (200, 422)
                return page
            self.failures += 1
            return None

        return wait_for(attempt, seconds=60)

    def post(self, player, **data):
        before = int(self.page.revision)
        data |= {"revision": before, "csrfmiddlewaretoken": player.cookie("tictactoe_csrf")}
        self.insist(player, "POST", data=data)
        self.page = self.insist(player, "GET")
        assert int(self.page.revision) == before + 1, "lost, or applied twice"

    def play_until(self, done):
        while not done.is_set():
            moves = []
            while not self.page.has("#rematch"):
                before, turn = marks(self.page), len(moves) % 2
                moves.append(self.rng.choice(self.insist(self.players[turn], "GET").playable))
                self.post(self.players[turn], square=moves[-1])
                assert marks(self.page) == before | {f"square-{moves[-1]}": "XO"[turn]}
            self.games.append("".join(moves))
            for player in self.players:
                self.post(player, do="rematch")
            self.players.reverse()


def wait_for_more(count):
    before = count()
    wait_for(lambda: count() > before)


@pytest.mark.soak
def test_no_move_is_lost_or_doubled_when_nodes_and_the_database_die(
    hosted, hosted_browser, postgresql
):
    pairs = [Pair(hosted, *each) for each in enumerate(["ultimate", "classic", "classic"])]
    done = threading.Event()
    watchers = [hosted_browser().open(pair.url) for pair in pairs[:2]]
    for watcher in watchers:
        watcher.page.evaluate("() => (window.neverReloaded = true)")
    with ThreadPoolExecutor() as threads:
        playing = [threads.submit(pair.play_until, done) for pair in pairs]
        try:
            for kill in range(soak.count(2, 20)):
                wait_for_more(lambda: min(int(pair.page.revision) for pair in pairs) // 20)
                node = hosted.nodes[kill % 2]
                assert node.stop(signal.SIGKILL) == -signal.SIGKILL
                node.launch()
                if kill == 1:
                    postgresql.stop()
                    wait_for_more(lambda: sum(pair.failures for pair in pairs))
                    postgresql.start()
        finally:
            done.set()
    for future in playing:
        future.result()

    assert sum(pair.failures for pair in pairs) > 0
    for pair in pairs:
        code = pair.url.split("/")[2]
        stored = (
            f"SELECT moves FROM players_pastgame WHERE room = '{code}' AND side = 'X' ORDER BY id"
        )
        assert [moves for (moves,) in query(hosted.database, stored)] == pair.games
        assert pair.games
    for watcher, pair in zip(watchers, pairs, strict=False):
        revision = watcher.page.locator("[name=revision]")
        expect(revision).to_have_value(pair.page.revision, timeout=30_000)
        expect(watcher.notice).to_be_empty()
        assert watcher.page.evaluate("() => window.neverReloaded")
        watcher.errors.clear()


def test_with_the_database_down_open_pages_say_so_and_recover(hosted, hosted_browser, postgresql):
    x, o = meet(hosted_browser(), hosted_browser())
    visitor = hosted.visitor()
    lobby_tab = x.another().open("/online/")
    listed = lobby_tab.page.locator("body").inner_html()
    with stopped(postgresql):
        with lobby_tab.page.expect_response(lambda answer: answer.status == 503, timeout=20_000):
            lobby_tab.page.evaluate("() => document.dispatchEvent(new Event('visibilitychange'))")
        assert lobby_tab.page.locator("body").inner_html() == listed
        expect(o.notice).to_contain_text("cannot reach your games", timeout=20_000)
        assert x.play(5).board == "........."
        assert visitor.open("/healthz").code == 503
    wait_for(lambda: [visitor.open("/healthz").code for _ in range(8)] == [200] * 8)
    x.play(5)
    o.shows("....X....")
    expect(o.notice).to_be_empty()
    x.errors.clear()
    o.errors.clear()


@pytest.mark.parametrize("workers", [1, 2])
def test_a_database_that_hangs_does_not_keep_a_node_from_stopping(postgresql, tmp_path, workers):
    with Server(tmp_path, "--workers", workers, DATABASE_URL=postgresql.new_database()) as node:
        visitor = Visitor(node.url)
        visitor.open("/online/")
        with ThreadPoolExecutor() as threads, frozen(postgresql):
            lobby = threads.submit(visitor.open, "/online/")
            wait_for(postgresql.has_unread_input)
            assert node.stop(signal.SIGINT) == 0
            assert lobby.result().code == 503
        assert "Traceback" not in node.log
