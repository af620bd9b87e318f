"""Long runs of one sign, up to the limits, in every part of a request to every route."""

import tempfile
import time
from itertools import product
from urllib.parse import quote_from_bytes

from django.conf import settings

from tests.bench.move import cpu_of
from tests.bench.report import report
from tests.support.routes import REQUESTS, Sender, places
from tests.support.server import UNLIMITED, Server

MAX_HEAD_BYTES = 64 * 1024
SUSPECTS, REPEATS = 25, 10  # of each kind, the slowest at one try are measured with care
# What separates, quotes or escapes somewhere, and what Unicode expands or has to put in order.
SIGNS = [*'aA13./-_ ,;:=&%+\\"<(', "\u0f73", "\ufdfa", "\u0301\u0316", "ACD-", "127.0.0.1,"]
SIGNS += ["a&", "\udcff"]  # many fields; a byte that is not UTF-8
IN_HEADERS = [*'a1. ,;=%\\"', "\u0f73", "127.0.0.1,", "a=b;"]
# Not among the bad-input tests' requests, as a wrong value in them can be accepted.
FORGIVING = [
    ("POST", "/language/", {"language": "de"}),  # without `next`, headers say where to go
    ("POST", "/", {"do": "continue", "game": "a" * 32, "shown": "A", "opponent": "easy"}),
    ("POST", "/learn/{}/", {"do": "move", "square": "9", "revision": "A"}),
    ("POST", "/online/", {"side": "X", "nickname": "Anna"}),
    ("POST", "/g/{}/", {"do": "rename", "nickname": "Anna"}),
]


def sparingly(value):
    """So that as many signs fit as can."""
    return quote_from_bytes(value, safe="".join(set(map(chr, range(33, 127))) - set("#?")))


def room_left(message, kind, method):
    head, _, body = message.partition(b"\r\n\r\n")
    if kind in ("cookie", "header"):
        return MAX_HEAD_BYTES - len(head) - 4
    if kind == "field" and method == "POST":
        return settings.DATA_UPLOAD_MAX_MEMORY_SIZE - len(body)
    return settings.MAX_ADDRESS_LENGTH - len(head.split(b" ")[1])


def filled(sender, request, kind, name, sign, before, after):
    def compose(count):
        run = f"{before}{sign * count}{after}".encode(errors="surrogateescape")
        run = sparingly(run).encode() if kind == "query" else run
        return sender.compose(request, kind, name, run, sparingly)

    one, two = (room_left(compose(count), kind, request[0]) for count in (1, 2))
    return compose(1 + one // (one - two))


def cases(request):
    for kind, name in [*places(request), ("end of the path", "")]:
        signs, ends = (IN_HEADERS, '""') if kind in ("cookie", "header") else (SIGNS, "xa")
        # A reader may scan a run again and again only because of what stands around it.
        for sign, around in product(signs, [("", ""), ends]):
            yield request, kind, name, sign, *around


def main():
    unlimited = UNLIMITED | {"TICTACTOE_WRONG_CODES_PER_HOUR": "9999999"}
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder, TICTACTOE_TRUSTED_PROXIES="127.0.0.1", **unlimited) as server,
    ):
        sender, timed = Sender(server), {}

        def cpu(message):
            sender.exchange(message)
            start = cpu_of(server)
            for _ in range(REPEATS):
                sender.exchange(message)
            return (cpu_of(server) - start) / REPEATS

        for request in [*REQUESTS, *FORGIVING]:
            newcomer = Sender(server)  # or the rooms made on one route would slow down the next
            for case in cases(request):
                message, start = filled(newcomer, *case), time.monotonic()
                assert newcomer.exchange(message)[9:12] < "500", case
                timed.setdefault(case[1], []).append((time.monotonic() - start, case))

        ordinary = sender.compose(("GET", "/", {}), "nothing", "", b"")
        report("requests", sum(map(len, timed.values())))
        report("the game page", cpu(ordinary) * 1000, "ms")
        for kind, tried in timed.items():
            slowest = [case for _, case in sorted(tried, key=lambda each: -each[0])[:SUSPECTS]]
            costs = [(cpu(filled(Sender(server), *case)) / cpu(ordinary), case) for case in slowest]
            cost, ((method, path, _), _, name, sign, *_) = max(costs, key=lambda each: each[0])
            report(f"{kind} {name}: {sign!a} to {method} {path}", cost, "pages", 10)
        too_long = sender.compose(("GET", "/x{}a", {}), "path", "", b"." * 60_000)
        assert sender.exchange(too_long).startswith("HTTP/1.1 414")
        report("refusing an address of 60,000 dots", cpu(too_long) / cpu(ordinary), "pages", 1)
