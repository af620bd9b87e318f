"""Limits on a request's bytes and time. uvicorn alone would wait and buffer without end."""

import asyncio
from collections import deque
from http import HTTPStatus

from django.conf import settings
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle

from tictactoe.server.capacity import open_files

MAX_HEAD_BYTES = 64 * 1024
MAX_PIPELINED = 8


class LimitedProtocol(HttpToolsProtocol):
    _deadline: asyncio.TimerHandle | None = None  # set while a head is being read
    _in_body = False
    url = b""
    _bytes = 0  # of this request, in whichever part: head, body, chunk sizes or trailers

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._unanswered: deque[RequestResponseCycle] = deque()
        self._expect_head()

    def data_received(self, data: bytes) -> None:
        while data and not self.transport.is_closing():
            if not self._in_body:
                self._expect_head()
            # The parser gets no more than is allowed, or it would accept a request that came whole.
            allowed = self._limit - self._bytes
            if allowed <= 0:
                return
            self._bytes += min(allowed, len(data))
            super().data_received(data[:allowed])
            data = data[allowed:]
            if self._bytes >= self._limit and self._in_body:
                # A body that is too large, so that the site words the refusal and hangs up.
                self.on_body(bytes(settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1))
            elif self._bytes >= self._limit and len(self.url) > settings.MAX_ADDRESS_LENGTH:
                self._refuse(HTTPStatus.REQUEST_URI_TOO_LONG)
            elif self._bytes >= self._limit:
                self._refuse(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE)

    def on_message_begin(self) -> None:
        self._expect_head()
        super().on_message_begin()

    def on_header(self, name: bytes, value: bytes) -> None:
        if not self._in_body:  # a trailer is no header, and a proxy has not checked it
            super().on_header(name, value)

    def on_headers_complete(self) -> None:
        self._stop_expecting()
        self._in_body = True
        if len(self._unanswered) < MAX_PIPELINED:
            super().on_headers_complete()
            self._unanswered.append(self.cycle)
        else:
            self._hang_up()

    def on_message_complete(self) -> None:
        self._in_body, self._bytes = False, 0
        super().on_message_complete()

    def on_response_complete(self) -> None:
        self._unanswered.popleft()
        if len(self.connections) > open_files() * 5 // 6:  # idle ones must not lock others out
            self.transport.close()
        super().on_response_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_expecting()
        self._hang_up()
        super().connection_lost(exc)

    @property
    def _limit(self) -> int:
        return MAX_HEAD_BYTES + (settings.DATA_UPLOAD_MAX_MEMORY_SIZE if self._in_body else 0)

    def _hang_up(self) -> None:
        for cycle in self._unanswered:  # uvicorn would tell only the last
            cycle.disconnected = True
        self.transport.close()

    def _expect_head(self) -> None:
        self._deadline = self._deadline or self.loop.call_later(
            settings.REQUEST_SECONDS, self._refuse, HTTPStatus.REQUEST_TIMEOUT
        )

    def _stop_expecting(self) -> None:
        if self._deadline:
            self._deadline.cancel()
        self._deadline = None

    def _refuse(self, status: HTTPStatus) -> None:
        # A browser opens spare connections, and might take this for its next request's answer.
        if self._bytes and not self.transport.is_closing():
            head = f"HTTP/1.1 {status.value} {status.phrase}\r\nConnection: close\r\n\r\n"
            self.transport.write(f"{head}{status.description or status.phrase}\n".encode())
        self.transport.close()
