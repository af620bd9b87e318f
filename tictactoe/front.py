"""What stands between the server and Django's few threads, so that none of them ever waits.

It reads each request whole and takes each answer whole, and it holds back "nothing new" answers
until their room changes. It only delays: every answer is made by an ordinary Django view.
"""

import asyncio
import signal
import threading
from collections.abc import Awaitable, Callable, MutableMapping
from types import FrameType
from typing import Any

from games.online.watcher import WAIT_HEADER, Watcher

Scope = MutableMapping[str, Any]
Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Any, Any, Any], Awaitable[None]]


class Front:
    def __init__(self, django: Application, watcher: Watcher) -> None:
        self.django = django
        self.watcher = watcher

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._live(receive, send)
        elif scope["type"] == "http":
            for message in await self._answer(scope, receive):
                await send(message)

    async def _answer(self, scope: Scope, receive: Receive) -> list[Message]:
        body = await _read_body(receive)
        if body is None:
            return []
        answer = await self._ask_django(scope, body)
        awaited = dict(answer[0]["headers"]).get(WAIT_HEADER.lower().encode())
        if not awaited or self.watcher.is_full:
            return answer
        code, revision = awaited.decode().split()
        hung_up: asyncio.Future[Any] = asyncio.ensure_future(receive())
        try:
            if await self.watcher.wait(code, int(revision), hung_up):
                return await self._ask_django(scope, body)
        finally:
            hung_up.cancel()
        # The waiting was done here, so the page need not pause before it asks again.
        answer[0]["headers"] = [
            (name, b"0" if name == b"retry-after" else value)
            for name, value in answer[0]["headers"]
        ]
        return answer

    async def _ask_django(self, scope: Scope, body: bytes) -> list[Message]:
        answer: list[Message] = []

        async def receive() -> Message:
            return {"type": "http.request", "body": body}

        async def send(message: Message) -> None:
            answer.append(message)

        await self.django(scope, receive, send)
        return answer

    async def _live(self, receive: Receive, send: Send) -> None:
        await receive()
        _before_exit_signals(self.watcher.close)
        sweeping = asyncio.create_task(self.watcher.sweep_forever())
        await send({"type": "lifespan.startup.complete"})
        await receive()
        sweeping.cancel()
        await send({"type": "lifespan.shutdown.complete"})


async def _read_body(receive: Receive) -> bytes | None:
    """None if the client hung up."""
    body = bytearray()
    while (message := await receive())["type"] == "http.request":
        body += message.get("body", b"")
        if not message.get("more_body"):
            return bytes(body)
    return None


def _before_exit_signals(callback: Callable[[], None]) -> None:
    """ASGI announces a shutdown only once all requests have ended, too late to end them."""
    if threading.current_thread() is not threading.main_thread():
        return
    loop = asyncio.get_running_loop()
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    servers = {int(number): handler for number, handler in handlers.items() if callable(handler)}

    def handle(number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(callback)
        servers[number](number, frame)

    for number in servers:
        signal.signal(number, handle)
