import resource
import socket
import time
from contextlib import suppress
from urllib.parse import urlencode

import psutil
import pytest

from tests.support import soak
from tests.support.server import Server
from tests.support.visitor import Visitor

POST = b"POST / HTTP/1.1\r\nHost: localhost\r\nAccept-Language: de\r\n"


@pytest.fixture(scope="module")
def impatient(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data"), TICTACTOE_REQUEST_SECONDS="1") as server:
        yield server
        assert server.log == ""


def send(server, data):
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=20)
    connection.sendall(data)
    return connection


def answer(connection):
    """All that arrives until the server hangs up."""
    with connection, connection.makefile("rb") as stream:
        return stream.read().decode()


@pytest.mark.parametrize(
    "rest",
    [
        b"Content-Length: 1000000000\r\n\r\n",
        b"Transfer-Encoding: chunked\r\n\r\n2001\r\n" + b"a" * 0x2001,
    ],
    ids=["announced", "chunked"],
)
def test_a_large_body_is_refused_without_waiting_for_its_end(impatient, rest):
    refusal = answer(send(impatient, POST + rest))
    assert refusal.startswith("HTTP/1.1 413")
    assert "mehr Daten, als das Spiel annimmt" in refusal


@pytest.mark.parametrize("rest", [b"X-Unfinished: ", b"Content-Length: 50\r\n\r\nsquare="])
def test_a_stalled_request_is_refused(impatient, rest):
    assert answer(send(impatient, POST + rest)).startswith("HTTP/1.1 408")


def test_a_stall_is_refused_on_a_connection_that_was_used_before(impatient):
    complete = b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n"
    connection = send(impatient, complete)
    assert connection.recv(9999).startswith(b"HTTP/1.1 200")
    connection.sendall(POST)
    assert "HTTP/1.1 408" in answer(connection)


def test_a_silent_connection_is_closed(impatient):
    assert answer(send(impatient, b"")) == ""


def test_an_endless_header_is_refused(impatient):
    head = (POST + b"X: ").ljust(64 * 1024, b"a")
    assert answer(send(impatient, head)).startswith("HTTP/1.1 431")


@pytest.mark.parametrize(("size", "status"), [(65_536, 200), (65_537, 431), (100_000, 431)])
def test_the_limit_on_a_head_holds_when_it_arrives_whole(impatient, size, status):
    head = b"GET / HTTP/1.1\r\nHost: localhost\r\nX: ".ljust(size - 4, b"a") + b"\r\n\r\n"
    with send(impatient, head) as connection:
        assert connection.recv(12) == b"HTTP/1.1 %d" % status


@pytest.mark.parametrize(
    ("size", "status"), [(4096, 404), (4097, 414), (16_003, 414), (60_003, 414), (70_000, 414)]
)
def test_an_address_full_of_dots_is_refused_past_4096_characters(impatient, size, status):
    head = b"GET %sa HTTP/1.1\r\nHost: localhost\r\n\r\n" % b"/x".ljust(size - 1, b".")
    with send(impatient, head) as connection:
        assert connection.recv(12) == b"HTTP/1.1 %d" % status


def test_stalled_requests_hold_up_nobody(tmp_path):
    with Server(tmp_path, TICTACTOE_REQUEST_SECONDS="600") as server:
        stalled = [send(server, POST + b"Content-Length: 50\r\n\r\n") for _ in range(50)]
        assert Visitor(server.url).open().play(5).board[4] == "X"
        for connection in stalled:
            connection.close()


CHUNKED = POST + b"Transfer-Encoding: chunked\r\n\r\n"


@pytest.mark.parametrize(
    ("flood", "refusal"),
    [
        (CHUNKED + b"0\r\n" + b"X: y\r\n" * 900_000, "413"),
        (CHUNKED + b"1;" + b"a" * 5_000_000, "413"),
        (POST + b"X: y\r\n" * 900_000, "431"),
        (b"GET /healthz HTTP/1.1\r\n\r\n" * 200_000, ""),
    ],
    ids=["trailers", "chunk extension", "headers", "pipelined"],
)
def test_5_mb_in_any_part_of_a_request_is_cut_off_and_not_kept(impatient, flood, refusal):
    process = psutil.Process(impatient.process.pid)
    Visitor(impatient.url).open()
    before = process.memory_info()
    process.rlimit(resource.RLIMIT_DATA, (before.data + 300_000_000, resource.RLIM_INFINITY))
    for _ in range(10):
        with socket.create_connection(("127.0.0.1", impatient.port), timeout=20) as connection:
            with suppress(ConnectionError):  # the server has heard enough
                connection.sendall(flood)
            if refusal:
                assert connection.recv(12).decode() == f"HTTP/1.1 {refusal}"
    assert Visitor(impatient.url).open().play(5).board[4] == "X"
    assert process.memory_info().rss - before.rss < 20_000_000


def test_a_chunked_move_works_and_2000_fields_are_refused_quietly(impatient):
    visitor = Visitor(impatient.url)
    url, data = visitor.open().form_of("#square-5")
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    chunks = (bytes([each]) for each in urlencode(data).encode())
    assert visitor.request("POST", url, headers=form, content=chunks).board[4] == "X"
    assert visitor.request("POST", url, headers=form, content="a&" * 2000).code == 403  # no token
    assert impatient.log == ""


@pytest.mark.soak
def test_an_idle_connection_outlasts_a_routers_patience(impatient):
    request = b"GET /health/live HTTP/1.1\r\nHost: localhost\r\n"
    connection = send(impatient, request + b"\r\n")
    time.sleep(soak.count(6, 95))  # uvicorn's own limit is 5 s, and a router's 90 s
    connection.sendall(request + b"Connection: close\r\n\r\n")
    assert answer(connection).count("HTTP/1.1 200") == 2
