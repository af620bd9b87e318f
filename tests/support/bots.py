"""Players light enough that a thousand fit beside the server. They speak htmx's requests."""

import asyncio
import gzip
import re
import secrets
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import NamedTuple
from urllib.parse import urlencode

from tests.support.server import Server
from tests.support.visitor import Visitor


class Reply(NamedTuple):
    status: int
    headers: dict
    text: str
    cookies: dict

    def field(self, name):
        return re.search(rf'name="{name}" value="(.*?)"', self.text)[1]

    @property
    def revision(self):
        return int(self.field("revision"))

    @property
    def topics(self):
        return {each.split(".")[0]: each for each in re.findall('data-topic="(.*?)"', self.text)}

    @property
    def board(self):
        return "".join(mark or "." for mark in re.findall(r'data-mark="(.?)"', self.text))

    @property
    def marks(self):
        """By square, in either game."""
        found = re.findall(r'id="square-(\d+)"[^>]* data-mark="(.?)"', self.text)
        return {int(square): mark for square, mark in found}

    @property
    def playable(self):
        return re.findall(r'id="square-(\d+)"[^>]* data-plays', self.text)


def changes(topics, wait=25):
    return f"/changes/?{urlencode({'topic': [*topics.values()], 'wait': wait}, doseq=True)}"


class Connection:
    def __init__(self, reader, writer):
        self.reader, self.writer = reader, writer
        self.local_port = writer.get_extra_info("sockname")[1]

    @classmethod
    async def to(cls, port, address=None):
        local = address and (address, 0)
        return cls(*await asyncio.open_connection("127.0.0.1", port, local_addr=local))

    async def exchange(self, request):
        self.writer.write(request)
        head = await self.reader.readuntil(b"\r\n\r\n")
        first, *lines = head.decode("latin-1").strip().split("\r\n")
        headers = dict(line.split(": ", 1) for line in lines)
        body = await self.reader.readexactly(int(headers.get("content-length", 0)))
        text = gzip.decompress(body) if "content-encoding" in headers else body
        return Reply(
            int(first.split()[1]),
            headers,
            text.decode(),
            dict(re.findall("set-cookie: (.*?)=(.*?);", head.decode("latin-1"))),
        )

    def close(self):
        self.writer.close()


@cache
def _csrf_cookie(port, data_dir):
    """Its name at this site. It is asked for once, so that a bot's first post is one request."""
    return Visitor(f"http://127.0.0.1:{port}").open().visitor.full_name("tictactoe_csrf")


class Bot:
    def __init__(self, port, address=None):
        self.port, self.address = port, address  # its own, on loopback
        self.connection = None
        self.headers = ""
        self.jar = {"tictactoe_seat": secrets.token_hex(16)}

    async def request(self, path, data=None, over=None, htmx=True):
        if data and not any("csrf" in name for name in self.jar):
            self.jar[_csrf_cookie(self.port, Server.data_dirs.get(self.port))] = secrets.token_hex(
                16
            )
        token = next((value for name, value in self.jar.items() if "csrf" in name), "")
        body = urlencode({**data, "csrfmiddlewaretoken": token}) if data else ""
        cookies = "; ".join(f"{name}={value}" for name, value in self.jar.items())
        request = (
            f"{'POST' if data else 'GET'} {path} HTTP/1.1\r\nHost: 127.0.0.1:{self.port}\r\n"
            f"Cookie: {cookies}\r\n{self.headers}Accept-Encoding: gzip\r\n"
            + ("HX-Request: true\r\n" if htmx else "")
            + "Content-Type: application/x-www-form-urlencoded\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}"
        )
        if not over and (not self.connection or self.connection.reader.at_eof()):
            self.connection = await Connection.to(self.port, self.address)
        reply = await (over or self.connection).exchange(request.encode())
        self.jar |= reply.cookies
        if reply.headers.get("connection") == "close" and not over:
            self.close()
        return reply

    def close(self):
        if self.connection:
            self.connection.close()
            self.connection = None


class Match:
    """Two bots in a room. `x` and `o` follow the sides through rematches."""

    @classmethod
    async def begin(cls, port, variant="classic"):
        match = cls()
        match.x, match.o = Bot(port), Bot(port)
        made = await match.x.request("/online/", {"side": "X", "variant": variant})
        match.path = made.headers["location"]
        match.latest = await match.o.request(match.path, {"do": "join"})
        return match

    @property
    def sides(self):
        """The bot to move, and the other."""
        return (self.x, self.o) if self.latest.board.count(".") % 2 else (self.o, self.x)

    @property
    def free(self):
        """The empty squares. In Ultimate, those of the framed boards."""
        boards = [0, *map(int, re.findall(r'data-board="(.)" class="open', self.latest.text))]
        return [n for n, mark in self.latest.marks.items() if not mark and n // 10 in boards]

    @property
    def is_over(self):
        return 'value="rematch"' in self.latest.text

    def changes(self, wait=25):
        """What a page that shows the latest reply waits with."""
        return changes(self.latest.topics, wait)

    async def post(self, bot, over=None, **data):
        return await bot.request(self.path, {**data, "revision": self.latest.revision}, over)

    async def move(self, square, over=None):
        self.latest = await self.post(self.sides[0], over, square=square)
        assert self.latest.status == 200, self.latest

    async def rematch(self):
        for bot in (self.x, self.o):
            self.latest = await self.post(bot, do="rematch")
            assert self.latest.status == 200, self.latest
        self.x, self.o = self.o, self.x

    def close(self):
        self.x.close()
        self.o.close()


def run(coroutine, seconds=120):
    """In a thread of its own, because Playwright keeps an event loop running in the main one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, asyncio.wait_for(coroutine, seconds)).result()
