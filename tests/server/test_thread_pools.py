"""Who waits behind whom. The site here is a stand-in, as no real view can be held at will."""

import asyncio
from threading import Event

import pytest

from games.online.watcher import Watcher
from tests.support.bots import run
from tictactoe.server.long_polling import Front
from tictactoe.server.thread_pools import ThreadPools

ROOM = "/g/ACDEFHJKM/"
CHANGES = ROOM + "changes/?revision=1&wait=1"


def full_front(site):
    return Front(ThreadPools(site), Watcher(capacity=0))


async def head_of(front, address):
    path, _, query = address.partition("?")
    scope = {"type": "http", "http_version": "1.1", "method": "GET", "path": path, "headers": []}
    sent = asyncio.Queue()

    async def receive():
        return {"type": "http.request"}

    await front({**scope, "query_string": query.encode()}, receive, sent.put)
    return sent.get_nowait()


@pytest.mark.parametrize("poll", ["/online/waiting/", "/online/rooms/", CHANGES])
def test_a_room_is_answered_however_many_polls_are_waiting(poll):
    released = Event()

    def site(environ, start_response):
        if environ["PATH_INFO"] != ROOM:
            released.wait()
        start_response("200 OK", [])
        yield b""

    async def heads():
        front = full_front(site)
        waiting = [asyncio.create_task(head_of(front, poll)) for _ in range(20)]
        try:
            room = await asyncio.create_task(head_of(front, ROOM))
        finally:
            released.set()
        return [room, *await asyncio.gather(*waiting)]

    assert {head["status"] for head in run(heads())} == {200}


def test_room_pages_that_get_a_503_take_turns_to_come_back():
    def site(environ, start_response):
        start_response("503 Service Unavailable", [("Retry-After", "2")])
        yield b""

    async def heads():
        front = full_front(site)
        return await asyncio.gather(*(head_of(front, CHANGES) for _ in range(500)))

    answers = run(heads())
    assert {head["status"] for head in answers} == {503}
    assert len({dict(head["headers"])[b"retry-after"] for head in answers}) > 1
