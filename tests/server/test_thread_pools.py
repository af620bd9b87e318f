"""Who waits behind whom. The site here is a stand-in, as no real view can be held at will."""

import asyncio
import time
from ipaddress import ip_network
from threading import Event

import pytest

from tests.support.bots import run
from tictactoe.server import thread_pools
from tictactoe.server.long_polling import LongPollMiddleware
from tictactoe.server.thread_pools import ThreadPools

ROOM = "/g/ACDEFHJKM/"
CHANGES = "/changes/"
REVIEW = "/ultimate/review/55/"
CROWD, OTHER = "192.0.2.1", "192.0.2.2"

pytestmark = pytest.mark.usefixtures("site")  # its static files, for the error pages


class HeldSite:
    """Answers at once, unless the query says `held`."""

    def __init__(self):
        self.released, self.begun = Event(), []
        self.front = full_front(self)

    def __call__(self, environ, start_response):
        self.begun.append(environ["REMOTE_ADDR"])
        if "held" in environ["QUERY_STRING"]:
            self.released.wait(60)
        start_response("200 OK", [])
        yield b""

    async def hold(self, address, count, **request):
        await answer_of(self.front, REVIEW, sender="")  # so that the search is loaded
        tasks = [
            asyncio.create_task(answer_of(self.front, f"{address}?held", **request))
            for _ in range(count)
        ]
        while len(self.begun) < 2:
            await asyncio.sleep(0.01)
        return tasks


@pytest.fixture
def held():
    site = HeldSite()
    yield site
    site.released.set()


def full_front(site):
    return LongPollMiddleware(ThreadPools(site), max_waiting=0)


async def answer_of(front, address, sender=CROWD, headers=(), hang_up=None):
    path, _, query = address.partition("?")
    scope = {"type": "http", "http_version": "1.1", "method": "GET", "path": path}
    scope |= {"query_string": query.encode(), "client": (sender, 1), "headers": list(headers)}
    sent, unread = asyncio.Queue(), [{"type": "http.request"}]

    async def receive():
        if unread:
            return unread.pop()
        await (hang_up or asyncio.Event()).wait()
        return {"type": "http.disconnect"}

    await front(scope, receive, sent.put)
    return sent.get_nowait() | sent.get_nowait()


def statuses(answers):
    return [answer["status"] for answer in answers]


@pytest.mark.parametrize(
    ("crowded", "asked", "sender"),
    [
        (CHANGES, ROOM, CROWD),
        (ROOM, ROOM, OTHER),
        (REVIEW, REVIEW, OTHER),
        (REVIEW, "/ultimate/", CROWD),
        ("/ultimate/explore/", "/", CROWD),
        ("/learn/ultimate-mistakes/", "/", CROWD),
    ],
)
def test_a_request_is_answered_while_a_crowd_is_held_up(held, crowded, asked, sender):
    async def answers():
        waiting = await held.hold(crowded, 20)
        first = await answer_of(held.front, asked, sender)
        assert not any(task.done() for task in waiting)
        held.released.set()
        return [first, *await asyncio.gather(*waiting)]

    assert statuses(run(answers())) == [200] * 21


def test_a_room_is_answered_while_pages_at_many_addresses_are_updated(held):
    async def answers():
        asking = [answer_of(held.front, f"{CHANGES}?held", f"192.0.2.{n}") for n in range(20)]
        waiting = asyncio.gather(*asking)
        first = await asyncio.create_task(answer_of(held.front, ROOM))
        held.released.set()
        return [first, *await waiting]

    assert statuses(run(answers())) == [200] * 21


def test_behind_a_listed_proxy_the_forwarded_address_takes_the_turns(held, settings):
    settings.TRUSTED_PROXIES = [ip_network("10.0.0.1")]

    def through_proxy(address):
        return {"sender": "10.0.0.1", "headers": [(b"x-forwarded-for", address.encode())]}

    async def answer():
        await held.hold(REVIEW, 5, **through_proxy(CROWD))
        first = await answer_of(held.front, REVIEW, **through_proxy(OTHER))
        held.released.set()
        return first

    assert run(answer())["status"] == 200


def test_with_40_analyses_waiting_an_address_is_refused_in_its_language(held):
    async def answers():
        waiting = await held.hold(REVIEW, 41)
        german = [(b"accept-language", b"de")]
        refused = await answer_of(held.front, REVIEW, headers=german)
        assert "zu viele Analysen" in refused["body"].decode()
        another = await answer_of(held.front, REVIEW, OTHER)
        held.released.set()
        waited = await asyncio.gather(*waiting)
        return [refused, another, *waited, await answer_of(held.front, REVIEW)]

    assert statuses(run(answers())) == [429] + [200] * 43


@pytest.mark.parametrize(("address", "threads"), [(REVIEW, 1), (ROOM, 2)])
def test_hanging_up_drops_what_has_not_begun_and_wins_no_further_thread(held, address, threads):
    async def begun():
        hang_up = asyncio.Event()
        waiting = await held.hold(address, 30, hang_up=hang_up)
        while held.begun.count(CROWD) < threads:
            await asyncio.sleep(0.01)
        hang_up.set()
        await asyncio.gather(*waiting)
        again = asyncio.create_task(answer_of(held.front, address))
        await answer_of(held.front, address, OTHER)
        before = held.begun.count(CROWD)
        held.released.set()
        await again
        return before, held.begun.count(CROWD)

    assert run(begun()) == (threads, threads + 1)


@pytest.mark.parametrize("address", [REVIEW, ROOM])
def test_stuck_threads_are_put_down_to_the_database(held, monkeypatch, caplog, address):
    monkeypatch.setattr(thread_pools, "DEADLINE", 0.5)

    async def answers():
        answered = await asyncio.gather(*await held.hold(address, 5))
        held.released.set()
        return answered

    assert all(b"cannot reach your games" in answer["body"] for answer in run(answers()))
    assert "database" in caplog.text


@pytest.mark.parametrize(("address", "expected"), [(REVIEW, {200}), (ROOM, {200, 503})])
def test_a_queue_that_moves_is_no_fault_of_the_database(monkeypatch, caplog, address, expected):
    """Analyses outwait the deadline, and other requests are told what is true."""
    monkeypatch.setattr(thread_pools, "DEADLINE", 2)

    def site(environ, start_response):
        time.sleep(0.1 if address == REVIEW else 0.2)
        start_response("200 OK", [])
        yield b""

    async def answers():
        front = full_front(site)
        return await asyncio.gather(*(answer_of(front, address) for _ in range(35)))

    answered = run(answers())
    assert set(statuses(answered)) == expected
    assert all(b"very busy" in each["body"] for each in answered if each["status"] == 503)
    assert "database" not in caplog.text


def test_under_lasting_overload_what_is_begun_is_answered_and_the_rest_told_why(monkeypatch):
    monkeypatch.setattr(thread_pools, "DEADLINE", 3)
    begun = []

    def site(environ, start_response):
        begun.append(environ)
        time.sleep(0.1)
        start_response("200 OK", [])
        yield b""

    async def answers():
        front, asked = full_front(site), []
        for _ in range(400):
            asked.append(asyncio.create_task(answer_of(front, ROOM)))
            await asyncio.sleep(0.02)
        return await asyncio.gather(*asked)

    refused = [answer for answer in run(answers()) if answer["status"] != 200]
    assert {b"very busy" in answer["body"] for answer in refused} == {True}
    assert 400 - len(refused) > 0.9 * len(begun)


def test_room_pages_that_get_a_503_take_turns_to_come_back():
    def site(environ, start_response):
        start_response("503 Service Unavailable", [("Retry-After", "2")])
        yield b""

    async def heads():
        front = full_front(site)
        return await asyncio.gather(*(answer_of(front, CHANGES) for _ in range(500)))

    answers = run(heads())
    assert set(statuses(answers)) == {503}
    assert len({dict(head["headers"])[b"retry-after"] for head in answers}) > 1
