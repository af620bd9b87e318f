import secrets
import signal
import sqlite3
import subprocess
import sys

import pytest

from tests.support import groups
from tests.support.server import ROOT, FreshServer, environment
from tests.support.visitor import Visitor
from tests.tictactoe.test_command import run
from tictactoe.config.environment import origin


def manage(tmp_path, *arguments, **variables):
    variables = environment(TICTACTOE_DATA_DIR=str(tmp_path), **variables)
    command = [sys.executable, "manage.py", *arguments]
    return subprocess.run(command, cwd=ROOT, env=variables, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("name", "value", "remedy"),
    [
        ("TICTACTOE_PUBLIC_URL", "play.example.org", "https://play.example.org"),
        ("TICTACTOE_PUBLIC_URL", "https://example.org/game?a=b", "https://example.org/play"),
        ("TICTACTOE_PUBLIC_URL", "https://example.org:port", "https://play.example.org"),
        ("TICTACTOE_SECRET_KEY", "hunter2", "openssl rand"),
        ("TICTACTOE_SECRET_KEY_FALLBACKS", "hunter2", "openssl rand"),
        ("TICTACTOE_TRUSTED_PROXIES", "nginx", "127.0.0.1"),
        ("TICTACTOE_LEGAL_URL", "javascript:alert(1)", "https://"),
        ("TICTACTOE_PUSH_SERVICES", "https://a.example, b.example", "https://push.example.org"),
        ("TICTACTOE_ROOMS_PER_HOUR", "many", "whole number"),
        ("TICTACTOE_MAX_WAITING", "0", "from 1 up"),
        ("TICTACTOE_PROXY_COUNT", "-1", "from 0 up"),
        ("DATABASE_URL", "mysql://games:hunter2@127.0.0.1/games", "postgresql://"),
        ("DATABASE_URL", "postgresql://games:hunter2#@127.0.0.1/games", "percent-encoded"),
    ],
)
def test_a_bad_setting_stops_the_start_with_its_name_and_the_remedy(tmp_path, name, value, remedy):
    result = run("--port", 0, "--data-dir", tmp_path, **{name: value})
    [line] = result.stderr.splitlines()
    assert result.returncode == 1
    assert line.startswith(f"tictactoe: {name} ")
    assert remedy in line
    assert "hunter2" not in line


def test_a_damaged_database_file_gets_one_clear_line(tmp_path):
    (tmp_path / "rooms.sqlite3").write_text("not a database " * 100)
    [line] = run("--port", 0, "--data-dir", tmp_path).stderr.splitlines()
    assert "restore it from a backup" in line


def test_a_database_file_that_cannot_be_written_stops_the_start(tmp_path):
    with FreshServer(tmp_path) as server:
        server.stop(signal.SIGTERM)
    # File modes do not bind root. A later write version in the header binds everyone.
    with (tmp_path / "rooms.sqlite3").open("r+b") as file:
        file.seek(18)
        file.write(b"\3")
    [line] = run("--port", 0, "--data-dir", tmp_path).stderr.splitlines()
    assert "readonly" in line
    assert "Let this user write to it" in line


@pytest.mark.parametrize(
    ("given", "understood"),
    [
        (" HTTPS://Play.Example.org:443/ ", "https://play.example.org"),
        ("http://[::1]:8000", "http://[::1]:8000"),
        ("https://spiele.müller.example", "https://spiele.xn--mller-kva.example"),
    ],
)
def test_the_public_url_is_read_as_browsers_send_it(monkeypatch, given, understood):
    monkeypatch.setenv("TICTACTOE_PUBLIC_URL", given)
    assert origin("TICTACTOE_PUBLIC_URL") == understood


def test_the_deployment_check_is_clean_with_an_https_address(tmp_path):
    result = manage(
        tmp_path,
        *("check", "--deploy"),
        TICTACTOE_PUBLIC_URL="https://play.example.org",
        TICTACTOE_SECRET_KEY=secrets.token_hex(32),
    )
    assert result.stdout == "System check identified no issues (2 silenced).\n", result.stderr


def test_no_migration_is_missing(tmp_path):
    assert manage(tmp_path, "makemigrations", "--check", "--dry-run").returncode == 0


def test_a_legal_notice_shows_in_the_footer_once_set(visitor, settings):
    def links():
        return [link["href"] for link in visitor.open().html.select("footer a")]

    assert links() == ["/privacy/"]
    settings.LEGAL_URL = "https://example.org/legal"
    assert links() == ["/privacy/", "https://example.org/legal"]


def test_a_500_is_logged_with_its_traceback_and_no_secret(tmp_path):
    with FreshServer(tmp_path) as server:
        visitor = Visitor(server.url)
        visitor.open().play(5)
        room = visitor.open("/online/").press("Create room", nickname="Anna").response.url.path
        group = groups.start(visitor).response.url.path
        with sqlite3.connect(tmp_path / "rooms.sqlite3") as database:
            database.execute("UPDATE online_room SET moves = '11'")
            database.execute("UPDATE groups_group SET variant_name = 'chess'")
        database.close()
        assert [visitor.open(url).code for url in (room, group)] == [500, 500]
        assert "Traceback" in server.log
        assert "SquareTakenError" in server.log
        key, code = (tmp_path / "secret-key").read_text(), room.split("/")[2]
        for secret in [key, code, group.split("/")[2], *visitor.http.cookies.values()]:
            assert secret.strip('"') not in server.log


def test_an_unknown_address_is_logged_once_with_the_remedy(tmp_path):
    with FreshServer(tmp_path) as server:
        for _ in range(3):
            assert Visitor(server.url).open(headers={"Host": "games.example"}).code == 400
        [line] = server.log.splitlines()
        assert line.endswith("'games.example'. If it is yours, set TICTACTOE_PUBLIC_URL to it.")


def test_with_a_public_address_the_greeting_leads_there(tmp_path):
    with FreshServer(tmp_path, TICTACTOE_PUBLIC_URL="https://play.example.org") as server:
        assert server.greeting.startswith("Tic-Tac-Toe is at https://play.example.org/ ")
        assert f"listens on {server.url}" in server.greeting


def test_a_bad_port_variable_is_named(tmp_path):
    assert run("--data-dir", tmp_path, PORT="http").stderr.startswith(
        "tictactoe: PORT must be a number"
    )


def test_a_header_with_underscores_does_not_pass_for_the_proxys(tmp_path):
    variables = {"TICTACTOE_TRUSTED_PROXIES": "127.0.0.1", "TICTACTOE_WRONG_CODES_PER_HOUR": "1"}
    with FreshServer(tmp_path, **variables) as server:
        claims = [
            {"X-Forwarded-For": "192.0.2.1", "X_Forwarded_For": f"198.51.100.{n}"} for n in (1, 2)
        ]
        assert [Visitor(server.url).open("/g/A/", headers=each).code for each in claims] == [
            404,
            429,
        ]
