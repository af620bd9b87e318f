"""Bad values in every field, cookie and header of every route, sent as raw bytes."""

import re
import resource
import socket
from dataclasses import replace
from random import Random
from urllib.parse import quote_from_bytes

import psutil
import psycopg
import pytest
from django.conf import settings as django_settings
from django.urls import get_resolver, resolve
from hypothesis import given, settings
from hypothesis import strategies as st

from games.board.variants import VARIANTS
from games.local import cookie
from tests.support import cookies, soak
from tests.support.server import Server
from tests.support.visitor import Visitor

MEMORY_CAP, SECONDS_CAP = 1024**3, 10

# Method, path, and fields that would be accepted. {} marks a part of the path that varies.
REQUESTS = [
    ("GET", "/", {"step": "1"}),
    ("POST", "/", {"do": "move", "square": "9", "revision": None}),
    ("POST", "/", {"do": "undo", "revision": None}),
    ("POST", "/", {"do": "setup", "mode": "local", "difficulty": "hard", "side": "X"}),
    ("POST", "/", {"do": "branch", "position": "1"}),
    ("POST", "/", {"do": "retry", "position": "1"}),
    ("GET", "/ultimate/", {"step": "1", "moves": "55"}),
    ("POST", "/ultimate/", {"do": "move", "square": "19", "revision": None}),
    ("POST", "/ultimate/", {"do": "branch", "position": "55"}),
    ("GET", "/ultimate/review/{}/", {"step": "1", "as": "X", "analyse": "1"}),
    (
        "GET",
        "/history/",
        {"variant": "ultimate", "result": "won", "opponent": "easy", "page": "1", "lang": "de"},
    ),
    ("GET", "/history/games.csv", {"result": "won", "variant": "ultimate"}),
    ("GET", "/history/move/", {"code": "A"}),
    ("GET", "/history/move/{}/", {}),
    ("GET", "/history/clear/", {}),
    ("POST", "/history/clear/", {}),
    ("GET", "/review/{}/", {"step": "1", "as": "X", "vs": "hard", "resigned": "O", "from": "/"}),
    ("GET", "/learn/", {}),
    ("GET", "/learn/reset/", {}),
    ("GET", "/learn/mistakes/", {}),
    ("GET", "/learn/{}/", {}),
    ("GET", "/explore/{}/", {}),
    ("GET", "/robots.txt", {}),
    ("GET", "/online/", {"code": "A"}),
    ("POST", "/online/", {"side": "X", "variant": "ultimate"}),
    ("GET", "/online/rooms/", {"shown": "1"}),
    ("GET", "/online/waiting/", {"shown": "1", "within": "lobby"}),
    ("GET", "/g/{}/", {}),
    ("POST", "/g/{}/", {"do": "move", "square": "9", "revision": None}),
    ("GET", "/g/{}/changes/", {"revision": "0", "wait": "0"}),
    ("POST", "/language/", {"language": "de", "next": "/"}),
    ("GET", "/manifest.json", {}),
    ("GET", "/healthz", {}),
    ("GET", "/static/{}", {}),
]
COOKIES = [
    f"tictactoe_{name}" for name in ("session", "csrf", "language", "notice", "seat", "name")
]
HEADERS = """Host Origin Referer Cookie Accept Accept-Language Accept-Encoding Content-Type
    Content-Length Transfer-Encoding Connection Expect Upgrade Range If-Modified-Since If-None-Match
    HX-Request HX-Current-URL HX-Target HX-Boosted X-CSRFToken X-Forwarded-For X-Forwarded-Proto
    X-Forwarded-Host Page-Language""".split()  # noqa: SIM905

NASTY = [
    *[b"\0", b"-1", b"1e999", b"9" * 5000, b"A" * 7000, b"%", b"%00", b"\xff\xfe", b"\xed\xa0\x80"],
    *[b"http://[", b"//elsewhere.example", b"../../secret-key", b"'; --", b"<b>", b'"', b"::/x"],
    *["²".encode(), "٣".encode() * 2, b"bytes=9-1", b"en;q=1e9,de;q=", b"*/*;q=nan", b"a:b:c"],
    *[b"multipart/form-data", b"multipart/form-data; boundary=\xe4", b"x; a*=b'c'%ff"],
    *[b"text/plain; charset=" + name for name in (b"hex", b"idna", b"utf-16", b"undefined")],
    b"application/x-www-form-urlencoded; charset=rot13",
    b"Thu, 01 Jan 99999999999999 00:00:00 GMT",
]
# Short values could be right by chance, as "3" is for a square.
generated = st.one_of(st.binary(max_size=200), st.text(max_size=200).map(str.encode)).map(
    lambda value: value + b"~~"
)


def lasting(visitor):
    """A session, less what varies by time or chance."""
    tables = [visitor.table(variant) for variant in VARIANTS]
    plays = [replace(each.play, tag=0, played_at=0, revision="", put_aside="") for each in tables]
    return plays, [(each.record.score.total, each.hints) for each in tables], visitor.progress


class Target:
    """A player in the middle of a local game and an online one."""

    def __init__(self, node, database):
        self.node, self.database, self.player = node, database, Visitor(node.url)
        self.player.open("/learn/win/")
        local = self.player.open().choose(mode="local").play(15)
        large = self.player.open("/ultimate/").choose(mode="local").play([55, 51])
        room = self.player.open("/online/").press("Create room").response.url.path
        online = Visitor(node.url).open(room).press("Join")
        self.revisions = {
            "/": local.revision,
            "/ultimate/": large.revision,
            "/g/{}/": online.revision,
        }
        self.parts = {
            "/g": room.split("/")[2],
            "/r": "14253",
            "/u": "555119",
            "/h": "A",
            "/l": "win",
            "/e": "15",
            "/s": "games/icon.svg",
        }
        self.connection = psycopg.connect(database, autocommit=True)
        self.connection.execute("CREATE TEMPORARY TABLE kept AS TABLE online_room")
        self.unchanged = self.effect("")

    def effect(self, head):
        """The session and the rooms after an answer. The rooms are then put back."""
        renewed = re.search(rf"{cookies.NAME}_\w+=([^;]*);", head)
        value = renewed[1] if renewed else self.player.cookie(cookies.NAME)
        session = None if value == '""' else lasting(cookie.read(cookies.decode(value)))
        execute = self.connection.execute
        rooms = execute("SELECT moves, event, revision FROM online_room ORDER BY 3").fetchall()
        if execute("TABLE online_room EXCEPT TABLE kept").fetchall():
            execute("DELETE FROM online_room; INSERT INTO online_room TABLE kept")
        return session, rooms

    def send(self, method, path, fields, kind, name, bad):
        jar = {
            name.rpartition("_")[0]: value.encode()
            for name, value in self.player.http.cookies.items()
        }
        fields = {key: (value or self.revisions[path]).encode() for key, value in fields.items()}
        if method == "POST":
            fields["csrfmiddlewaretoken"] = jar["tictactoe_csrf"]
        if kind == "field":
            fields[name] = bad
        one_line = re.sub(rb"[\r\n]", b"", bad)
        jar |= {name: one_line} if kind == "cookie" else {}
        part = quote_from_bytes(bad) if kind == "path" else self.parts.get(path[:2])
        form = "&".join(
            f"{key}={quote_from_bytes(value)}" for key, value in fields.items()
        ).encode()
        search, body = (b"", form) if method == "POST" else (form, b"")
        headers = {
            "Host": b"127.0.0.1",
            "Cookie": b"; ".join(
                self.player.full_name(key).encode() + b"=" + value for key, value in jar.items()
            ),
            "Content-Type": b"application/x-www-form-urlencoded",
            "Content-Length": b"%d" % len(body),
        } | ({name: one_line} if kind == "header" else {})
        search = one_line if kind == "query" else search
        lines = [b"%s %s?%s HTTP/1.1" % (method.encode(), path.format(part).encode(), search)]
        lines += [key.encode() + b": " + value for key, value in headers.items()]
        with socket.create_connection(("127.0.0.1", self.node.port), SECONDS_CAP) as connection:
            connection.sendall(b"\r\n".join([*lines, b"", body]))
            return connection.recv(65536).split(b"\r\n\r\n")[0].decode("latin-1")

    def check(self, request, values):
        """A bad field changes nothing. With a bad header or cookie, a good post may go through.

        Returns how many did: if none ever does, the requests are too broken to test anything.
        """
        meant = self.effect(self.send(*request, "nothing", "", b""))
        assert (meant != self.unchanged) == (request[0] == "POST" and request[1] != "/language/")
        went_through = 0
        for kind, name in places(request):
            for bad in values():
                head = self.send(*request, kind, name, bad)
                case = (kind, name, bad, self.node.log[-3000:])
                assert re.match(r"HTTP/1.1 [234]\d\d", head), case
                effect = self.effect(head)
                allowed = [self.unchanged] if kind in ("field", "path") else [self.unchanged, meant]
                if name in (cookies.NAME, "Cookie"):  # a damaged session gives way to a new one
                    assert effect[1] in [each[1] for each in allowed], case
                else:
                    assert effect in allowed, case
                went_through += kind in ("header", "cookie") and effect == meant
        return went_through


def places(request):
    method, path, fields = request
    return [
        *[("field", name) for name in [*fields, *["csrfmiddlewaretoken"] * (method == "POST")]],
        *[("path", "")] * ("{}" in path),
        *[("cookie", name) for name in COOKIES],
        *[("header", name) for name in HEADERS],
        ("query", ""),
    ]


@pytest.fixture(scope="module")
def target(postgresql, tmp_path_factory):
    database = postgresql.new_database()
    variables = {
        "DATABASE_URL": database,
        "TICTACTOE_SECRET_KEY": django_settings.SECRET_KEY,
        "TICTACTOE_TRUSTED_PROXIES": "127.0.0.1",
        "TICTACTOE_REQUEST_SECONDS": "1",
        "TICTACTOE_ROOMS_PER_HOUR": "999999",
        "TICTACTOE_WRONG_CODES_PER_HOUR": "999999",
    }
    with Server(tmp_path_factory.mktemp("data"), **variables) as node:
        psutil.Process(node.process.pid).rlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
        yield Target(node, database)


@pytest.mark.soak
def test_any_name_is_stored_or_refused(target):
    room = Visitor(target.node.url).open("/online/").press("Create room")
    names = st.text(max_size=22) | st.sampled_from(NASTY).map(
        lambda raw: raw[:99].decode("latin-1")
    )

    @settings(max_examples=soak.count(40, 1000))
    @given(names)
    def rename(name):
        assert room.press("Save", htmx=True, nickname=name).code in (200, 422)
        assert room.visitor.open("/online/").code == 200

    rename()
    target.effect("")


def test_every_route_is_tried():
    routes = {name for name in get_resolver().reverse_dict if isinstance(name, str)}
    paths = {path.format("A") for _, path, _ in REQUESTS if "static" not in path}
    assert {resolve(path).url_name for path in paths} == routes


@pytest.mark.soak
@pytest.mark.parametrize("sent", REQUESTS, ids=lambda request: " ".join(request[:2]))
def test_known_bad_values_give_no_500_and_harm_no_game(target, sent):
    rng = Random(repr(sent))
    assert target.check(sent, lambda: rng.sample(NASTY, soak.count(2, len(NASTY))))


@pytest.mark.soak
@pytest.mark.parametrize("sent", REQUESTS, ids=lambda request: " ".join(request[:2]))
def test_generated_bad_values_give_no_500_and_harm_no_game(target, sent):
    went_through = []  # none does with some values, such as a NUL, which no header may hold

    @settings(max_examples=soak.count(1, 10))
    @given(generated)
    def everywhere(bad):
        went_through.append(target.check(sent, lambda: [bad]))

    everywhere()
    assert any(went_through)
