"""Limits on a connection's bytes and time. uvicorn alone would wait and buffer without end.

Guard overrides only asyncio.Protocol's methods, and parses nothing. `guarded` tells it from the
ASGI side when a request is whole and when it is answered. Its limits then begin again, as a proxy
sends many requests over one connection. If that is to be closed, an answer says so beforehand.
"""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import h11
from django.conf import settings
from uvicorn.protocols.http.h11_impl import H11Protocol

from tictactoe.asgi import application
from tictactoe.server.long_polling import Receive, Send
from tictactoe.server.sockets import open_files
from tictactoe.server.thread_pools import Message, Scope, with_headers

MAX_HEAD_BYTES = 64 * 1024
MAX_REQUEST_BYTES = MAX_HEAD_BYTES + settings.DATA_UPLOAD_MAX_MEMORY_SIZE
# Each line costs the event loop time, and h11 can take quadratic time over a run of spaces.
MAX_WHITESPACE = 1000
MAX_PIPELINED = 8  # in a connection's life; no browser or proxy pipelines
IDLE_SECONDS = 620  # longer than any common proxy keeps a connection for reuse


@dataclass(slots=True)
class Connection:
    """One connection's counts and its time-out."""

    transport: asyncio.Transport
    received: int = 0  # bytes, since the last answer
    whitespace: int = 0  # among them
    pipelined: int = 0
    timer: asyncio.TimerHandle | None = None

    def abort_after(self, seconds: float | None) -> None:
        if self.timer:
            self.timer.cancel()
        loop = asyncio.get_running_loop()
        self.timer = loop.call_later(seconds, self.transport.abort) if seconds else None

    async def receive(self, receive: Receive) -> Message:
        message = await receive()
        if message["type"] == "http.request" and not message["more_body"]:
            self.abort_after(None)
        return message

    async def send(self, send: Send, message: Message) -> None:
        is_within_limits = self.received <= MAX_REQUEST_BYTES and self.pipelined < MAX_PIPELINED
        if message["type"] == "http.response.start" and not self.transport.is_closing():
            self.abort_after(IDLE_SECONDS + 60)  # for a client that never reads its answer
            # With few files left, idle connections would lock others out.
            if not is_within_limits or len(connections) > open_files() * 5 // 6:
                with_headers([message], connection="close")
        await send(message)
        if message["type"] == "http.response.body" and self.received <= MAX_REQUEST_BYTES:
            self.received = 0
            if not self.pipelined:  # with pipelining, some may belong to a later request
                self.whitespace = 0


connections: dict[object, Connection] = {}  # by both addresses, which a request's scope has too


class Guard(H11Protocol):
    """uvicorn's protocol, which aborts a connection that is too slow or sends too much."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        ends = map(transport.get_extra_info, ["peername", "sockname"])
        self.__key = tuple(end and end[:2] for end in ends)
        self.__own = connections[self.__key] = Connection(transport)
        self.__own.abort_after(settings.REQUEST_SECONDS)

    def data_received(self, data: bytes) -> None:
        own = self.__own
        if not own.received:
            own.abort_after(settings.REQUEST_SECONDS)
        allowed, own.received = MAX_REQUEST_BYTES - own.received, own.received + len(data)
        data = data[: max(allowed, 0)]  # so that a request which is too large can still be told so
        own.whitespace += len(data) - len(data.translate(None, b" \t\n"))
        if own.whitespace > MAX_WHITESPACE:
            own.transport.abort()
        elif data:
            # uvicorn's own 400 has a body, which h11 refuses to send for a HEAD.
            with suppress(h11.LocalProtocolError):
                super().data_received(data)
        else:
            own.transport.pause_reading()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        connections.pop(self.__key, None)
        self.__own.abort_after(None)


async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
    """The ASGI application, wrapped so that the Guard learns of each request's progress."""
    if own := connections.get((scope.get("client"), scope.get("server"))):
        own.pipelined += not own.received
        receive, send = partial(own.receive, receive), partial(own.send, send)
    await application(scope, receive, send)
