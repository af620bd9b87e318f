"""Only a database that refuses us stops the start. Any other is waited for."""

import gettext
import signal
import sqlite3
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path

import psycopg
import pytest
from django.db import OperationalError

from tests.hosting.parts import PgBouncer, PostgreSQL, locked, query, stopped
from tests.support.server import COMMAND, ROOT, Server, environment, wait_for
from tests.support.visitor import Visitor
from tictactoe.startup.logins import is_refusal

REFUSALS = [
    'password authentication failed for user "%s"',
    'role "%s" does not exist',
    'role "%s" is not permitted to log in',
    'database "%s" does not exist',
    'permission denied for database "%s"',
]
BUSY = [
    "sorry, too many clients already",
    "remaining connection slots are reserved for non-replication superuser connections",
    'too many connections for role "%s"',
    'too many connections for database "%s"',
    "the database system is starting up",
    "the database system is shutting down",
    "the database system is in recovery mode",
]


def starts_in_spite_of(trouble, folder, url):
    """Local play is served while it lasts, and rooms once it is over."""
    with ExitStack() as stack:
        with trouble:
            node = stack.enter_context(Server(folder, DATABASE_URL=url))
            visitor = Visitor(node.url)
            assert visitor.open().choose(mode="local").play(14253).status == "Winner: X"
            assert visitor.open("/health/live").code == 200
            assert "Online play is off" in node.log
        wait_for(lambda: visitor.open("/health").code == 200)
        assert visitor.open("/online/").press("Create room").has("#link")
        assert node.stop(signal.SIGTERM) == 0
        assert "Traceback" not in node.log


def refusal(folder, url):
    command, variables = (
        [COMMAND, "--port", "0", "--data-dir", folder],
        environment(DATABASE_URL=url),
    )
    result = subprocess.run(command, env=variables, capture_output=True, text=True, timeout=60)
    [line] = result.stderr.splitlines()
    assert result.returncode == 1
    assert "DATABASE_URL was refused" in line
    assert "hunter2" not in line
    return line


def test_with_postgresql_down(postgresql, tmp_path):
    starts_in_spite_of(stopped(postgresql), tmp_path, postgresql.new_database())


def test_with_pgbouncer_up_and_postgresql_down(postgresql, tmp_path):
    with PgBouncer(postgresql) as pooler:
        starts_in_spite_of(stopped(postgresql), tmp_path, pooler.url(postgresql.new_database()))


def test_with_no_connection_free(postgresql, tmp_path):
    url = postgresql.new_database()
    with ExitStack() as others:
        with pytest.raises(psycopg.OperationalError, match="too many clients"):  # noqa: PT012
            while True:
                others.enter_context(psycopg.connect(url))
        starts_in_spite_of(others.pop_all(), tmp_path, url)


def test_with_a_table_locked(postgresql, tmp_path):
    url = postgresql.new_database()
    Server(tmp_path, DATABASE_URL=url).stop()
    starts_in_spite_of(locked(url), tmp_path, url)


def test_with_an_sqlite_file_that_another_program_is_writing_to(tmp_path):
    Server(tmp_path, DATABASE_URL="").stop()
    writer = sqlite3.connect(tmp_path / "rooms.sqlite3")
    writer.execute("BEGIN IMMEDIATE")
    starts_in_spite_of(closing(writer), tmp_path, "")


def test_nodes_that_start_together_migrate_once(postgresql, tmp_path):
    database = postgresql.new_database()
    with ThreadPoolExecutor() as threads:
        nodes = [threads.submit(Server, tmp_path / n, DATABASE_URL=database) for n in "abcd"]
    try:
        for node in nodes:
            visitor = Visitor(node.result().url)
            wait_for(lambda visitor=visitor: visitor.open("/healthz").code == 200)
            assert "Traceback" not in node.result().log
    finally:
        for node in nodes:
            if not node.exception():
                node.result().stop()
    applied = query(database, "SELECT name FROM django_migrations")
    assert len(applied) == len(list(ROOT.glob("games/online/migrations/0*.py")))


def test_a_database_that_does_not_exist_stops_the_start(postgresql, tmp_path):
    assert "typo" in refusal(tmp_path, postgresql.url("typo"))
    with PgBouncer(postgresql) as pooler:
        assert "typo" in refusal(tmp_path, pooler.url(postgresql.url("typo")))


def test_a_user_who_may_not_create_tables_stops_the_start(postgresql, tmp_path):
    url = postgresql.new_database()
    query(url, "CREATE ROLE guest LOGIN; REVOKE CREATE ON SCHEMA public FROM PUBLIC")
    assert "permission denied" in refusal(tmp_path, url.replace("//games:", "//guest:"))


def test_a_wrong_password_for_pgbouncer_stops_the_start(postgresql, tmp_path):
    with PgBouncer(postgresql, password="another") as pooler:
        assert "authentication failed" in refusal(tmp_path, pooler.url(postgresql.new_database()))


def test_a_wrong_password_stops_the_start_whatever_language_the_server_speaks(tmp_path):
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as locales:
        Path(locales).chmod(0o755)
        subprocess.run(
            ["localedef", "-i", "de_DE", "-f", "UTF-8", f"{locales}/de_DE.UTF-8"], check=True
        )
        Path(locales, "password").write_text("right")
        options = ["--auth=scram-sha-256", f"--pwfile={locales}/password", "--locale=de_DE.UTF-8"]
        german = PostgreSQL(folder, *options, LOCPATH=locales)
        try:
            assert "fehlgeschlagen" in refusal(tmp_path, german.url("postgres"))
        finally:
            german.stop()


def test_in_each_of_its_languages_a_busy_server_is_told_from_one_that_refuses():
    catalogues = list(Path("/usr/share/locale").glob("*/LC_MESSAGES/postgres-*.mo"))
    assert len(catalogues) > 5
    for path in catalogues:
        with path.open("rb") as file:
            translate = gettext.GNUTranslations(file).gettext
        for message in REFUSALS + BUSY:
            words = translate(message).replace("%s", "games")
            error = OperationalError(f'connection to server at "games" failed: FATAL:  {words}')
            is_refused = is_refusal(error, {"USER": "games", "NAME": "games"})
            is_in_doubt = words.endswith(": games")  # one in Georgian has no quotation marks
            assert is_refused == (message in REFUSALS and not is_in_doubt), (path, words)
