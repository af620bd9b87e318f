"""Bad values in every field, cookie and header of every route, sent as raw bytes."""

import re
import resource
from random import Random

import psutil
import psycopg
import pytest
from django.urls import get_resolver, resolve
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import soak
from tests.support.routes import REQUESTS, Sender, places
from tests.support.server import UNLIMITED, Server
from tests.support.visitor import Visitor

MEMORY_CAP = 1024**3
TABLES = ["online_room", "players_player", "players_device", "players_pastgame"]
TABLES += [
    "groups_group",
    "groups_member",
    "players_recoverykey",
    "players_mistake",
    "players_puzzleattempt",
    "upgrade_importedcookie",
]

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


def lasting(session):
    """Less what varies by time or chance."""
    varying = dict.fromkeys(["key", "played_at", "revision", "put_aside"])
    return {
        key: part | varying if isinstance(part, dict) else part for key, part in session.items()
    }


class Target(Sender):
    """Knows what a request has changed."""

    def __init__(self, node, database):
        super().__init__(node)
        self.connection = psycopg.connect(database, autocommit=True)
        for table in TABLES:
            self.connection.execute(f"CREATE TEMPORARY TABLE kept_{table} AS TABLE {table}")
        self.unchanged = self.effect()

    def effect(self):
        """What has become of the earlier players and of the rooms. All is then put back."""
        execute = self.connection.execute
        known = "SELECT id FROM kept_players_player"
        sessions = execute(f"SELECT session FROM players_player WHERE id IN ({known}) ORDER BY id")
        found = (
            [lasting(session) for (session,) in sessions],
            execute(f"SELECT moves FROM players_pastgame WHERE player_id IN ({known})").fetchall(),
            execute("SELECT moves, event, revision FROM online_room ORDER BY 3").fetchall(),
            execute(
                f"SELECT ahead FROM players_puzzleattempt WHERE player_id IN ({known})"
            ).fetchall(),
        )
        if any(execute(f"TABLE {each} EXCEPT TABLE kept_{each}").fetchall() for each in TABLES):
            put_back = (
                f"DELETE FROM {each}; INSERT INTO {each} TABLE kept_{each}" for each in TABLES
            )
            execute("; ".join(put_back))
        return found

    def check(self, request, values):
        """A bad field changes nothing. With a bad header or cookie, a good post may go through.

        Returns how many did: if none ever does, the requests are too broken to test anything.
        """
        self.send(request, "nothing", "", b"")
        meant = self.effect()
        method, path, fields = request
        leaves_games_alone = re.search("language|key|group|push", path) or {"code", "title"} & {
            *fields
        }
        assert (meant != self.unchanged) == (method == "POST" and not leaves_games_alone)
        went_through = 0
        for kind, name in places(request):
            for bad in values():
                head = self.send(request, kind, name, bad)
                case = (kind, name, bad, self.node.log[-3000:])
                is_cut_off = not head and kind in ("header", "cookie", "query")  # by the guard
                assert is_cut_off or re.match(r"HTTP/1.1 [234]\d\d", head), case
                effect = self.effect()
                allowed = [self.unchanged] if kind in ("field", "path") else [self.unchanged, meant]
                # The name, or who asks.
                if name in ("nickname", "tictactoe_name", "tictactoe_seat", "Cookie"):
                    assert effect[1:] in [each[1:] for each in allowed], case
                else:
                    assert effect in allowed, case
                went_through += kind in ("header", "cookie") and effect == meant
        return went_through


@pytest.fixture(scope="module")
def target(postgresql, tmp_path_factory):
    database = postgresql.new_database()
    variables = {
        "DATABASE_URL": database,
        "TICTACTOE_TRUSTED_PROXIES": "127.0.0.1",
        "TICTACTOE_REQUEST_SECONDS": "1",
        **UNLIMITED,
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
    target.effect()


def test_every_route_is_tried():
    routes = {name for name in get_resolver().reverse_dict if isinstance(name, str)}
    paths = {path.format("A") for _, path, _ in REQUESTS if "static" not in path}
    assert {resolve(path).url_name for path in paths} - {None} == routes


@pytest.mark.soak
@pytest.mark.parametrize("sent", REQUESTS, ids=lambda request: " ".join(request[:2]))
def test_known_bad_values_give_no_500_and_harm_no_game(target, sent):
    rng = Random(repr(sent))
    assert target.check(sent, lambda: rng.sample(NASTY, soak.count(1, len(NASTY))))


@pytest.mark.soak
@pytest.mark.timeout(3600)
def test_generated_bad_values_give_no_500_and_harm_no_game(target):
    went_through = []  # none does with some values, such as a NUL, which no header may hold

    @settings(max_examples=soak.count(25, 700))
    @given(st.sampled_from(REQUESTS), generated)
    def everywhere(sent, bad):
        went_through.append(target.check(sent, lambda: [bad]))

    everywhere()
    assert sum(map(bool, went_through)) > len(went_through) / 4
