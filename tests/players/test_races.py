"""One player's simultaneous posts, split over the two workers of a real server, and kills."""

import asyncio
import re
import signal
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from math import inf
from random import Random
from threading import Event

import httpx
import pytest

from tests.online.test_races import one_connection_to_each_worker, two_workers  # noqa: F401
from tests.support import soak
from tests.support.bots import Bot, Match, run
from tests.support.server import UNLIMITED, Server, wait_for
from tests.support.visitor import Visitor

ROUNDS = soak.count(8, 500)
pytestmark = [pytest.mark.slow, pytest.mark.soak]


class Player(Bot):
    async def begin(self, moves="", path="/"):
        """A game between two players at one board. Gives its page."""
        page = await self.request(path, {"do": "new", "mode": "local"})
        for square in moves:
            page = await self.move(page, square, path=path)
        return page

    async def move(self, page, square, over=None, path="/"):
        return await self.request(
            path, {"square": square, "revision": page.field("revision")}, over
        )

    async def games(self):
        rows = (await self.request("/history/games.csv")).text.splitlines()[1:]
        return sorted(row.split(",")[1] for row in rows)

    async def submit(self, path, over=None):
        """A plain form that is only a button."""
        return await self.request(path, {"yes": "1"}, over, htmx=False)

    async def code(self):
        return (await self.submit("/history/move/")).headers["location"].removesuffix("?show")


def leads(rounds, spread):
    """For each round, the seconds by which the second request starts before the first.

    In the first two rounds one waits for the other's reply, so both orders come up on any machine.
    """
    rng = Random(1)
    return [-inf, inf, *(rng.uniform(-spread, spread) for _ in range(rounds - 2))]


async def together(first, second, lead):
    async def after(pause, request):
        await asyncio.sleep(max(pause, 0))
        return await request

    if lead == -inf:
        return [await first, await second]
    if lead == inf:
        return [await second, await first][::-1]
    return await asyncio.gather(after(lead, first), after(-lead, second))


@pytest.fixture
def race(two_workers):  # noqa: F811
    """Runs a scenario for each round, with three players, a line to each worker and a lead."""

    async def outcomes(scenario):
        lines, found = await one_connection_to_each_worker(two_workers), set()
        for lead in leads(ROUNDS, 0.012):
            players = [Player(two_workers.port) for _ in range(3)]
            found.add(await scenario(players, lines, lead))
            for player in players:
                player.close()
        return found

    return lambda scenario: run(outcomes(scenario), seconds=850)


def test_of_two_moves_in_one_game_one_counts_and_the_other_is_told(race):
    async def scenario(players, lines, lead):
        player = players[0]
        page = await player.begin("142597")  # X wins by 3, and 6 goes on
        replies = await together(
            player.move(page, 3, lines[0]), player.move(page, 6, lines[1]), lead
        )
        assert sorted(reply.status for reply in replies) == [200, 422]
        won = replies[0].status == 200
        assert "moved on" in replies[won].text
        assert (await player.request("/")).board == ("XXXOO.O.X" if won else "XX.OOXO.X")
        assert await player.games() == ["1425973"] * won
        return won

    assert race(scenario) == {True, False}


def test_first_posts_and_moves_in_the_two_games_at_once_all_stand(race):
    async def scenario(players, lines, lead):
        player, setup = players[0], {"do": "new", "mode": "local"}
        small, large = await asyncio.gather(
            player.request("/", setup, lines[0]), player.request("/ultimate/", setup, lines[1])
        )
        for square in "1425":
            small = await player.move(small, square)
        moves = player.move(small, 3, lines[0]), player.move(large, 55, lines[1], "/ultimate/")
        assert [reply.status for reply in await together(*moves, lead / 4)] == [200, 200]
        assert (await player.request("/ultimate/")).marks[55] == "X"
        assert ((await player.request("/")).board, await player.games()) == ("XXXOO....", ["14253"])

    race(scenario)


def test_a_move_against_linking_stands_on_both_devices(race):
    turns = cycle([1, -1])

    async def scenario(players, lines, lead):
        mover, other = players[:2]
        await other.begin("152397")
        await other.begin()
        page = await mover.begin("1425")
        giver, taker = (mover, other)[:: next(turns)]
        linking = taker.submit(await giver.code(), lines[1])
        moved, linked = await together(mover.move(page, 3, lines[0]), linking, lead * 2)
        assert (moved.status, linked.status) == (200, 303)
        assert [await each.games() for each in (mover, other)] == [["14253", "152397"]] * 2

    race(scenario)


def test_a_move_against_clearing_is_gone_with_it_or_is_told(race):
    async def scenario(players, lines, lead):
        player = players[0]
        page = await player.begin("1425")
        yes = {"cost": (await player.request("/history/clear/", htmx=False)).field("cost")}
        clearing = player.request("/history/clear/", yes, lines[1], htmx=False)
        moved, cleared = await together(player.move(page, 3, lines[0]), clearing, lead)
        assert cleared.status == 303
        assert ((await player.request("/")).board, await player.games()) == ("." * 9, [])
        return moved.status

    assert race(scenario) == {200, 422}


def test_the_last_move_in_a_room_against_linking_gives_each_player_the_game_once(race):
    turns = cycle([1, -1])

    async def scenario(players, lines, lead):
        match = await Match.begin(players[0].port)
        for square in "1425":
            await match.move(square)
        linker, friend = players[1:]
        linker.jar, friend.jar = (match.x.jar, match.o.jar)[:: next(turns)]
        linking = linker.submit(await players[0].code(), lines[1])
        await together(match.move(3, lines[0]), linking, lead * 2)
        assert [await each.games() for each in players] == [["14253"]] * 3
        match.close()

    race(scenario)


def test_of_two_devices_that_use_one_code_together_one_is_linked(race):
    async def scenario(players, lines, lead):
        old, *new = players
        await old.begin("14253")
        path = await old.code()
        posts = [each.submit(path, line) for each, line in zip(new, lines, strict=True)]
        replies = await asyncio.gather(*posts)
        found = [
            (reply.status, await each.games()) for reply, each in zip(replies, new, strict=True)
        ]
        assert sorted(found) == [(303, ["14253"]), (404, [])]

    race(scenario)


def test_of_two_devices_that_sign_out_together_one_stays(race):
    async def scenario(players, lines, lead):
        both, which = players[:2], "this" if lead > 0 else "other"
        await both[0].begin("14253")
        await both[1].submit(await both[0].code())
        pages = [await each.request("/history/move/", htmx=False) for each in both]
        paths = [re.search(f'(?s)data-device="{which}".*?action="(.*?)"', p.text)[1] for p in pages]
        await asyncio.gather(*(both[n].submit(paths[n], lines[n]) for n in (0, 1)))
        assert sorted([await each.games() for each in both]) == [[], ["14253"]]

    race(scenario)


async def key_of(player):
    """Gives the address at which it is used."""
    shown = await player.submit("/history/new-key/")
    return re.search(r"/history/key/\w+/", shown.text)[0]


async def about_to_use(player, key):
    await player.request(key, htmx=False)
    preview = await player.request("/history/key/", htmx=False)
    yes = {name: preview.field(name) for name in ("cost", "key")}
    return lambda line: player.request("/history/key/", yes, line, htmx=False)


def test_two_browsers_that_use_one_key_together_both_bring_their_games(race):
    async def scenario(players, lines, lead):
        for player, moves in zip(players, ["14253", "152397", "123546879"], strict=True):
            await player.begin(moves)
        key = await key_of(players[0])
        first, second = [await about_to_use(each, key) for each in players[1:]]
        await together(first(lines[0]), second(lines[1]), lead)
        assert [await each.games() for each in players] == [["123546879", "14253", "152397"]] * 3

    race(scenario)


def test_withdrawing_the_key_against_signing_out_the_last_device_leaves_one_way_in(race):
    async def scenario(players, lines, lead):
        player, later = players[:2]
        await player.begin("14253")
        key, page = await key_of(player), await player.request("/history/move/", htmx=False)
        out, withdraw = re.findall('(?s)data-device=.*?action="(.*?)"', page.text)
        yes = {"cost": (await player.request(out, htmx=False)).field("cost")}
        leaving = player.request(out, yes, lines[0], htmx=False)
        await together(leaving, player.submit(withdraw, lines[1]), lead)
        key_works = (
            (await later.request(key, htmx=False)).headers["location"].startswith("/history/key/")
        )
        assert await player.games() == ([] if key_works else ["14253"])
        return key_works

    assert race(scenario) == {True, False}


class Tireless:
    """Plays without a pause, and sends a post again until it gets a real answer."""

    def __init__(self, server, seed):
        self.visitor, self.rng, self.games, self.failures = Visitor(server.url), Random(seed), [], 0
        self.moves = 0  # that have been answered
        self.form = self.visitor.open().choose(mode="local").form_of("#new")[1]

    def insist(self, method, **options):
        def attempt():
            try:
                return self.visitor.request(method, "/", htmx=True, **options)
            except httpx.TransportError:
                self.failures += 1

        page = wait_for(attempt, seconds=60)
        assert page.code in (200, 422)
        return page

    def play_until(self, done):
        while not done.is_set():
            page, moves = self.insist("POST", data=self.form), ""
            while page.playable:
                moves += self.rng.choice(page.playable)
                move = {"do": "move", "square": moves[-1], "revision": page.revision}
                page = self.insist("POST", data=self.form | move)
                assert 9 - page.board.count(".") == len(moves), "lost, or applied twice"
                self.moves += 1
            self.games.append(moves)


def test_kills_lose_and_double_no_move_and_no_game(tmp_path):
    with Server(tmp_path, "--workers", 2, **UNLIMITED) as server, ThreadPoolExecutor() as threads:
        players, done = [Tireless(server, seed) for seed in range(4)], Event()
        playing = [threads.submit(player.play_until, done) for player in players]
        try:
            for _ in range(soak.count(2, 20)):
                so_far = sum(len(player.games) for player in players)
                wait_for(
                    lambda so_far=so_far: sum(len(each.games) for each in players) > so_far + 4
                )
                server.stop(signal.SIGKILL)
                server.launch()
        finally:
            done.set()
        for player, future in zip(players, playing, strict=True):
            future.result()
            rows = player.visitor.open("/history/games.csv?order=oldest").response.text.splitlines()
            assert [row.split(",")[1] for row in rows[1:]] == player.games
            assert sum(map(int, player.visitor.open().texts("#score dd"))) == len(player.games)
            assert player.failures
