import resource
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from http.client import HTTPResponse
from urllib.parse import urlencode

import psutil
import pytest

from tests.support import soak
from tests.support.server import COMMAND, Server
from tests.support.visitor import Visitor

POST = b"POST / HTTP/1.1\r\nHost: localhost\r\nAccept-Language: de\r\n"
LIVE = b"GET /health/live HTTP/1.1\r\nHost: localhost\r\n\r\n"


@pytest.fixture(scope="module")
def impatient(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data"), TICTACTOE_REQUEST_SECONDS="1") as server:
        yield server
        assert all("Invalid HTTP request" in line for line in server.log.splitlines())


def send(server, data):
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=20)
    connection.sendall(data)
    return connection


def exchange(connection, request):
    connection.sendall(request)
    with HTTPResponse(connection) as reply:
        reply.begin()
        reply.read()
    return reply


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


def is_cut_off(connection):
    """With a bare refusal or none. It times out if the server keeps the connection open."""
    with suppress(ConnectionResetError):
        return answer(connection)[9:12] in ("", "400", "408", "413")
    return True


@pytest.mark.parametrize("is_reused", [False, True])
@pytest.mark.parametrize(
    "stalled", [POST + b"X-Unfinished: ", POST + b"Content-Length: 50\r\n\r\nsquare=", b"G"]
)
def test_a_stalled_request_is_cut_off(impatient, stalled, is_reused):
    connection = send(impatient, b"")
    if is_reused:
        assert exchange(connection, LIVE).status == 200
    connection.sendall(stalled)
    assert is_cut_off(connection)


@pytest.mark.parametrize("start", [POST + b"X: ", POST + b"Content-Length: 500\r\n\r\n"])
def test_a_request_that_drips_is_cut_off(impatient, start):
    def drip(connection):
        for _ in range(200):
            time.sleep(0.1)
            connection.sendall(b"a")

    with send(impatient, start) as connection, pytest.raises(ConnectionError):
        drip(connection)


def test_a_silent_connection_is_closed(impatient):
    assert is_cut_off(send(impatient, b""))


@pytest.mark.parametrize(("size", "is_served"), [(65_536, True), (73_729, False), (100_000, False)])
def test_the_limit_on_a_head_holds_when_it_arrives_whole(impatient, size, is_served):
    head = b"GET / HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nX: "
    connection = send(impatient, head.ljust(size - 4, b"a") + b"\r\n\r\n")
    assert answer(connection)[9:12] == "200" if is_served else is_cut_off(connection)


def test_a_megabyte_pasted_into_a_form_is_refused_in_words(impatient):
    with send(impatient, b"") as connection:
        with suppress(ConnectionError):
            connection.sendall(POST + b"Content-Length: 1000000\r\n\r\n" + b"a" * 1_000_000)
        assert connection.recv(12) == b"HTTP/1.1 413"


def test_a_proxys_connection_has_no_limit_on_its_requests_bytes_or_age(impatient):
    large = LIVE[:-2] + b"X: " + b"a" * 30_000 + b"\r\n\r\n"
    with send(impatient, b"") as connection:
        for number in range(300):
            reply = exchange(connection, large)
            assert (reply.status, reply.will_close) == (200, False)
            if number % 100 == 0:
                time.sleep(1.2)  # longer than a request may take to arrive


def test_a_held_request_outlasts_the_time_that_it_had_to_arrive(impatient):
    page = Visitor(impatient.url).open("/online/").press("Create room")
    assert page.changes(wait=3).code == 204


def test_with_few_files_left_a_connection_is_closed_only_after_an_answer_that_says_so(tmp_path):
    limited = tmp_path / "limited"
    limited.write_text(f'#!/bin/sh\nulimit -n 256\nexec {COMMAND} "$@"\n')
    limited.chmod(0o700)
    with Server(tmp_path / "data", command=limited) as server, ExitStack() as stack:
        kept = []
        for _ in range(300):
            connection = stack.enter_context(send(server, b""))
            kept += [] if exchange(connection, LIVE).will_close else [connection]
        assert 200 < len(kept) < 230
        assert {exchange(connection, LIVE).status for connection in kept} == {200}


def test_a_few_pipelined_requests_are_answered_and_a_long_run_is_told_to_stop(impatient):
    answers = answer(send(impatient, LIVE * 100))
    assert (answers.count("HTTP/1.1 200"), answers.count("connection: close")) == (9, 1)


@pytest.mark.parametrize(
    ("size", "status"), [(4096, 404), (4097, 414), (16_003, 414), (60_003, 414)]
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
    "flood",
    [
        CHUNKED + b"0\r\n" + b"X: y\r\n" * 900_000,
        CHUNKED + b"1;" + b"a" * 5_000_000,
        CHUNKED + (b"1;" + b"a" * 1000 + b"\r\nb\r\n") * 5000,
        POST + b"X: y\r\n" * 900_000,
        POST + b"X: " + b"y" * 5_000_000,
        LIVE * 100_000,
    ],
    ids=["trailers", "chunk extension", "many extensions", "headers", "one header", "pipelined"],
)
def test_5_mb_in_any_part_of_a_request_is_cut_off_and_not_kept(impatient, flood):
    process = psutil.Process(impatient.process.pid)
    Visitor(impatient.url).open()
    before = process.memory_info()
    process.rlimit(resource.RLIMIT_DATA, (before.data + 300_000_000, resource.RLIM_INFINITY))

    def answers_to_flood(_):
        connection = send(impatient, b"")
        with suppress(ConnectionError):  # the server has heard enough
            connection.sendall(flood)
            return answer(connection).count("HTTP/1.1")
        connection.close()
        return 0

    with ThreadPoolExecutor(20) as threads:
        flooding = threads.map(answers_to_flood, range(20))
        assert Visitor(impatient.url).open().play(5).board[4] == "X"
        assert max(flooding) <= 9
    assert process.memory_info().rss - before.rss < 20_000_000


def test_a_request_with_two_lengths_is_refused_and_smuggles_no_other(impatient):
    both = CHUNKED[:-2] + b"Content-Length: 60\r\n\r\n0\r\n\r\n"
    answers = answer(send(impatient, both + LIVE))
    assert (answers[9:12], answers.count("HTTP/1.1")) == ("400", 1)


@pytest.mark.parametrize("method", [b"HEAD", b"POST"])
def test_a_damaged_chunk_ends_the_connection_and_logs_no_traceback(impatient, method):
    assert is_cut_off(send(impatient, CHUNKED.replace(b"POST", method) + b"zz\r\n"))
    assert "Traceback" not in impatient.log


def test_a_run_of_spaces_is_cut_off_however_it_is_split(tmp_path):
    def pour(connection):
        for _ in range(100):
            connection.sendall(b" " * 600)
            time.sleep(0.05)

    with (
        Server(tmp_path, TICTACTOE_REQUEST_SECONDS="600") as server,
        send(server, POST + b"X:") as connection,
        pytest.raises(ConnectionError),
    ):
        pour(connection)


def test_thousands_of_tiny_chunks_are_not_parsed(impatient):
    assert is_cut_off(send(impatient, CHUNKED + b"1\r\na\r\n" * 5000 + b"0\r\n\r\n"))


def test_a_chunked_move_works_and_2000_fields_are_refused_quietly(impatient):
    visitor = Visitor(impatient.url)
    url, data = visitor.open().form_of("#square-5")
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    chunks = (bytes([each]) for each in urlencode(data).encode())
    assert visitor.request("POST", url, headers=form, content=chunks).board[4] == "X"
    assert visitor.request("POST", url, headers=form, content="a&" * 2000).code == 403  # no token


@pytest.mark.soak
def test_an_idle_connection_outlasts_a_routers_patience(impatient):
    request = b"GET /health/live HTTP/1.1\r\nHost: localhost\r\n"
    connection = send(impatient, request + b"\r\n")
    time.sleep(soak.count(6, 605))  # uvicorn's own limit is 5 s, and a load balancer's 600 s
    connection.sendall(request + b"Connection: close\r\n\r\n")
    assert answer(connection).count("HTTP/1.1 200") == 2
