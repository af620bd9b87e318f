"""Simultaneous posts, each pair split over the two workers of a real server."""

import asyncio
from random import Random

import psutil
import pytest

from tests.core.reference import mover
from tests.support import soak
from tests.support.bots import Bot, Connection, Match, run
from tests.support.server import UNLIMITED, Server

pytestmark = pytest.mark.slow
both_games = pytest.mark.parametrize("variant", ["classic", "ultimate"])


@pytest.fixture(scope="module")
def two_workers(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data"), "--workers", 2, **UNLIMITED) as server:
        yield server
        assert server.log == ""


async def one_connection_to_each_worker(server):
    by_worker = {}
    while len(by_worker) < 2:
        connections = [await Connection.to(server.port) for _ in range(4)]
        await asyncio.gather(*(Bot(server.port).request("/online/", over=c) for c in connections))
        for worker in psutil.Process(server.process.pid).children():
            peers = {each.raddr.port for each in worker.net_connections() if each.raddr}
            if held := [each for each in connections if each.local_port in peers]:
                by_worker[worker.pid] = held[0]
    return list(by_worker.values())


@pytest.mark.soak
@both_games
def test_pairs_of_simultaneous_moves_each_have_one_winner(two_workers, variant):
    async def race(pairs, rng):
        lines = await one_connection_to_each_worker(two_workers)
        match = await Match.begin(two_workers.port, variant)
        while pairs:
            if match.is_over:
                await match.rematch()
            before, bot = match.latest, match.sides[0]
            squares = rng.sample(match.free * 2, 2)
            posts = [match.post(bot, c, square=s) for c, s in zip(lines, squares, strict=True)]
            statuses = [reply.status for reply in await asyncio.gather(*posts)]
            assert sorted(statuses) == [200, 422]
            match.latest = await bot.request(match.path)
            won = squares[statuses.index(200)]
            assert match.latest.marks == before.marks | {won: mover(before.board)}
            assert match.latest.revision == before.revision + 1
            pairs -= 1

    async def in_four_rooms():
        await asyncio.gather(*(race(soak.count(10, 250), Random(seed)) for seed in range(4)))

    run(in_four_rooms(), seconds=600)


@both_games
def test_of_two_who_press_join_together_one_gets_the_seat(two_workers, variant):
    async def scenario():
        lines = await one_connection_to_each_worker(two_workers)
        host, *guests = (Bot(two_workers.port) for _ in range(3))
        for _ in range(25):
            path = (await host.request("/online/", {"side": "O", "variant": variant})).headers[
                "location"
            ]
            joins = [
                guests[n].request(path, {"do": "join", "nickname": f"G{n}"}, lines[n])
                for n in (0, 1)
            ]
            replies = await asyncio.gather(*joins)
            assert sorted(reply.status for reply in replies) == [200, 422]
            named = [f">G{n}<" in (await host.request(path)).text for n in (0, 1)]
            assert named == [reply.status == 200 for reply in replies]
            for guest, reply in zip(guests, replies, strict=True):
                assert bool((await guest.request(path)).playable) == (reply.status == 200)

    run(scenario())


@both_games
def test_when_both_press_rematch_together_one_new_game_starts(two_workers, variant):
    async def scenario():
        first, second = await one_connection_to_each_worker(two_workers)
        match = await Match.begin(two_workers.port, variant)
        for _ in range(25):
            match.latest = over = await match.post(match.x, do="resign")
            await asyncio.gather(
                match.post(match.x, first, do="rematch"), match.post(match.o, second, do="rematch")
            )
            match.x, match.o = match.o, match.x
            match.latest = await match.x.request(match.path)
            assert (len(match.latest.playable), match.latest.revision) == (
                len(over.board),
                over.revision + 2,
            )

    run(scenario())


@both_games
def test_a_new_name_and_a_move_at_the_same_moment_both_hold(two_workers, variant):
    async def scenario():
        first, second = await one_connection_to_each_worker(two_workers)
        match = await Match.begin(two_workers.port, variant)
        for number in range(20):
            if match.is_over:
                await match.rematch()
            square, name = match.free[0], f"N{number}"
            renaming = match.post(match.sides[1], first, do="rename", nickname=name)
            await asyncio.gather(renaming, match.move(square, second))
            match.latest = await match.x.request(match.path)
            assert match.latest.marks[square]
            assert f">{name}<" in match.latest.text

    run(scenario())
