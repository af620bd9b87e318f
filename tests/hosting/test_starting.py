"""At start the database is waited for, and then the start fails with the reason."""

import signal
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import psycopg
import pytest

from tests.hosting.parts import PgBouncer, frozen, query, stopped
from tests.support.server import (
    COMMAND,
    ROOT,
    FreshServer,
    Process,
    environment,
    free_port,
    wait_for,
)
from tests.support.visitor import Visitor


def starts_once_it_is_over(trouble, folder, url):
    command = [COMMAND, "--no-browser", "--port", port := free_port(), "--data-dir", folder]
    with ExitStack() as stack:
        with trouble:
            node = stack.enter_context(Process(command, DATABASE_URL=url))
            wait_for(lambda: "Waiting for the database" in node.log)
        assert Visitor(f"http://127.0.0.1:{port}").open().play(5).board[4] == "X"
        assert node.stop(signal.SIGTERM) == 0
        assert "Traceback" not in node.log


def refusal(folder, url):
    command, variables = (
        [COMMAND, "--port", "0", "--data-dir", folder],
        environment(DATABASE_URL=url, TICTACTOE_DATABASE_WAIT_SECONDS="1"),
    )
    result = subprocess.run(command, env=variables, capture_output=True, text=True, timeout=60)
    line = result.stderr.splitlines()[-1]
    assert result.returncode == 1
    assert line.startswith("tictactoe: Cannot use")
    assert not any(word in result.stderr for word in ("hunter2", "Traceback"))
    return line


def test_with_postgresql_down(postgresql, tmp_path):
    starts_once_it_is_over(stopped(postgresql), tmp_path, postgresql.new_database())


def test_with_pgbouncer_up_and_postgresql_down(postgresql, tmp_path):
    with PgBouncer(postgresql) as pooler:
        starts_once_it_is_over(stopped(postgresql), tmp_path, pooler.url(postgresql.new_database()))


def test_with_no_connection_free(postgresql, tmp_path):
    url = postgresql.new_database()
    with ExitStack() as others:
        with pytest.raises(psycopg.OperationalError, match="too many clients"):  # noqa: PT012
            while True:
                others.enter_context(psycopg.connect(url))
        starts_once_it_is_over(others.pop_all(), tmp_path, url)


def test_with_an_sqlite_file_that_another_program_is_writing_to(tmp_path):
    FreshServer(tmp_path, DATABASE_URL="").stop()
    writer = sqlite3.connect(tmp_path / "rooms.sqlite3")
    writer.execute("BEGIN IMMEDIATE")
    assert "database is locked" in refusal(tmp_path, "")
    starts_once_it_is_over(closing(writer), tmp_path, "")


def test_nodes_that_start_together_migrate_once(postgresql, tmp_path):
    database = postgresql.new_database()
    with ThreadPoolExecutor() as threads:
        nodes = [threads.submit(FreshServer, tmp_path / n, DATABASE_URL=database) for n in "abcd"]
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
    assert len(applied) == len(list(ROOT.glob("games/*/migrations/0*.py")))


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


@pytest.mark.parametrize(("trouble", "reason"), [(stopped, "refused"), (frozen, "does not answer")])
def test_a_database_that_stays_away_stops_the_start(postgresql, tmp_path, trouble, reason):
    url = postgresql.new_database()
    with trouble(postgresql):
        assert reason in refusal(tmp_path, url)


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_a_database_that_cannot_hold_every_name_stops_the_start(postgresql, tmp_path, encoding):
    url = postgresql.new_database(f"ENCODING '{encoding}' LOCALE 'C' TEMPLATE template0")
    assert f"its encoding is {encoding}" in refusal(tmp_path, url)
    with PgBouncer(postgresql) as pooler:
        assert "createdb --encoding=UTF8" in refusal(tmp_path, pooler.url(url))


def test_a_database_that_a_newer_version_has_migrated_stops_the_start(postgresql, tmp_path):
    FreshServer(tmp_path, DATABASE_URL=(url := postgresql.new_database())).stop()
    query(url, "INSERT INTO django_migrations VALUES (999, 'online', '0099_later', now())")
    assert "a newer version has migrated it (online.0099_later)" in refusal(tmp_path, url)
