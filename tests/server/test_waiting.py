"""Long polling, against the real command."""

import asyncio
import resource
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from unittest import mock

import psutil
import pytest

from tests.support import linking, soak
from tests.support.bots import Bot, Connection, Match, changes, run
from tests.support.friends import Friends
from tests.support.server import COMMAND, Server, wait_for
from tests.support.visitor import Visitor
from tictactoe.server.long_polling import LongPollMiddleware


async def waiting(match, count):
    """Requests that the server holds. It must have room for `count`: it refuses those sent over."""
    url = match.changes()
    polls = {asyncio.create_task(Bot(match.x.port).request(url)) for _ in range(count + 5)}
    while len(polls) > count:
        refused, polls = await asyncio.wait(polls, return_when="FIRST_COMPLETED")
        for reply in map(asyncio.Task.result, refused):
            assert (reply.status, int(reply.headers["retry-after"]) > 0) == (204, True)
    return polls


def test_waiters_hold_no_threads_and_all_see_the_move(tmp_path):
    async def scenario(server):
        match = await Match.begin(server.port)
        polls = await waiting(match, 200)
        assert len(polls) == 200
        assert psutil.Process(server.process.pid).num_threads() <= 16
        await match.move(5)
        assert {reply.board for reply in await asyncio.gather(*polls)} == {"....X...."}

    with Server(tmp_path, TICTACTOE_MAX_WAITING="200") as server:
        run(scenario(server))


def test_waiters_beyond_the_cap_are_told_to_come_back_and_hanging_up_makes_room(tmp_path):
    async def scenario(server):
        match = await Match.begin(server.port)
        url, bots = match.changes(), [Bot(server.port) for _ in range(2)]
        polls = [asyncio.create_task(bot.request(url)) for bot in bots]
        [refused], [held] = await asyncio.wait(polls, return_when="FIRST_COMPLETED")
        assert (refused.result().status, refused.result().headers["retry-after"]) == (204, "1")
        held.cancel()
        hung_up = {bot.connection.local_port for bot in bots if bot.connection}
        for bot in bots:
            bot.close()
        connections = psutil.Process(server.process.pid).net_connections
        while hung_up & {each.raddr.port for each in connections() if each.raddr}:
            await asyncio.sleep(0.01)
        [poll] = await waiting(match, 1)
        await match.move(5)
        assert (await poll).board == "....X...."

    with Server(tmp_path, TICTACTOE_MAX_WAITING="1") as server:
        run(scenario(server))


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM], ids=["ctrl-c", "sigterm"])
@pytest.mark.parametrize("workers", [1, 2])
def test_stopping_answers_the_waiters_and_ends_cleanly(tmp_path, how, workers):
    async def scenario(server):
        polls = await waiting(await Match.begin(server.port), 20)
        assert server.stop(how) == 0
        for reply in await asyncio.gather(*polls):
            assert (reply.status, int(reply.headers["retry-after"]) > 0) == (204, True)

    with Server(tmp_path, "--workers", workers, TICTACTOE_MAX_WAITING=str(20 // workers)) as server:
        run(scenario(server))
        assert all("TICTACTOE_MAX_WAITING says so" in line for line in server.log.splitlines())


async def keep_asking(match, statuses, pauses):
    """As a room's page does, until the server has gone."""
    bot, url = Bot(match.x.port), match.changes()
    with suppress(OSError, asyncio.IncompleteReadError):
        while (reply := await bot.request(url)).status == 204:
            pauses[bot] = int(reply.headers["retry-after"])
            await asyncio.sleep(pauses[bot])
        statuses.append(reply.status)
    bot.close()


@pytest.mark.soak
def test_with_few_open_files_a_crowd_takes_turns_play_goes_on_and_stopping_is_quiet(tmp_path):
    files, players = soak.count((256, 500), (1024, 2000))
    limited = tmp_path / "limited"
    limited.write_text(f'#!/bin/sh\nulimit -n {files}\nexec {COMMAND} "$@"\n')
    limited.chmod(0o700)

    async def scenario(server):
        match, statuses, pauses, crowd = await Match.begin(server.port), [], {}, []
        for number in range(players):
            crowd.append(asyncio.create_task(keep_asking(match, statuses, pauses)))
            while len(pauses) < number - files * 3 // 4:  # they arrive as fast as they are answered
                await asyncio.sleep(0.001)
        other = await Match.begin(server.port)
        await other.move(5)
        assert min(pauses.values()) >= 1
        assert await asyncio.to_thread(server.stop, signal.SIGTERM) == 0
        await asyncio.gather(*crowd)
        assert set(statuses) <= {503}

    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with Server(tmp_path / "data", command=limited) as server:
        wait_for(lambda: f"the open-file limit is {files}" in server.log)
        run(scenario(server))
        assert all("open-file limit" in line for line in server.log.splitlines())


def test_the_more_are_turned_away_the_longer_they_are_asked_to_stay_away(site):
    middleware = LongPollMiddleware(django=None, max_waiting=0)
    with mock.patch("time.monotonic", return_value=0):
        turns = [middleware._next_turn() for _ in range(20_000)]
    assert (turns[0], turns[3900], turns[-1]) == (1, 20, 60)


def test_a_move_made_between_two_waits_is_not_missed(server):
    async def scenario():
        match = await Match.begin(server.port)
        url = match.changes(wait=1)
        for _ in range(2):
            reply = await match.o.request(url)
            assert (reply.status, reply.headers["retry-after"]) == (204, "0")
        await match.move(5)
        assert (await match.o.request(url)).board == "....X...."

    run(scenario())


def test_a_move_is_not_missed_when_the_wait_after_it_is_aborted(server):
    async def scenario():
        match = await Match.begin(server.port)
        url = match.changes()
        await match.move(5)
        for _ in range(2):
            await asyncio.sleep(1.1)
            line = await Connection.to(server.port)
            aborted = asyncio.create_task(match.o.request(url, over=line))
            await asyncio.sleep(0)  # it has been sent
            aborted.cancel()
            line.close()
        await asyncio.sleep(1.1)
        assert (await match.o.request(url)).board == "....X...."

    run(scenario())


def test_a_forged_topic_is_refused_at_once_and_alike_whether_or_not_its_room_exists(server):
    async def scenario():
        match, stranger = await Match.begin(server.port), Bot(server.port)
        own = (await Match.begin(server.port)).latest.topics["game"]
        answers = set()
        for code in (match.path.split("/")[2], "333333333"):
            for forged in (own.replace(own.split(".")[2], code), f"game.0.{code}.1.", code):
                reply = await stranger.request(changes({"game": forged}))
                answers.add((reply.status, reply.text))
        assert [status for status, _ in answers] == [409]

    run(scenario(), seconds=15)


def test_an_address_past_the_limit_of_wrong_codes_goes_on_waiting_for_what_it_was_shown(tmp_path):
    async def scenario(server):
        match = await Match.begin(server.port)
        codes = [(await Bot(server.port).request("/g/222222222/")).status for _ in "12"]
        assert codes == [404, 429]
        seated = asyncio.create_task(match.o.request(match.changes()))
        await match.move(5)
        assert (await seated).board == "....X...."

    with Server(tmp_path, TICTACTOE_WRONG_CODES_PER_HOUR="1") as server:
        run(scenario(server))


def test_a_device_that_is_signed_out_while_it_waits_learns_nothing_more(server):
    room, gone = Friends(partial(Visitor, server.url)), Visitor(server.url)
    linking.link(room.people["x"], gone)
    lobby = gone.open("/online/")
    with ThreadPoolExecutor() as threads:
        held = threads.submit(lobby.changes, wait=25)
        assert lobby.changes(wait=1).code == 204
        linking.ask_to_sign_out(room.people["x"], "other").press("Yes, sign out")
        assert (held.result(10).code, held.result().response.text) == (205, "")
    # Nor from when it is answered, which is at once whatever its player does.
    before = [lobby.changes(kind, wait=25).response.text for kind in ("badge", "lobby")]
    room.o.press("Join")
    after = [lobby.changes(kind, wait=25) for kind in ("badge", "lobby")]
    assert [(page.code, page.has("a")) for page in after] == [(205, False), (200, False)]
    assert room.code not in "".join(before)
