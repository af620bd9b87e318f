"""SQLite's checkpoints never run beside a writer, as before 3.51.3 that can damage the file."""

import sqlite3
import subprocess
import time
from contextlib import closing

from django.db import connection

from tests.support.server import Server, wait_for
from tictactoe.startup.tasks import CHECKPOINT_INTERVAL


def test_no_commit_makes_one(db):
    assert connection.cursor().execute("PRAGMA wal_autocheckpoint").fetchone() == (0,)


def test_the_server_makes_them_once_no_other_writer_is_at_work(tmp_path):
    file = tmp_path / "rooms.sqlite3"

    def is_in_the_file():
        """Not by open(): closing a file drops this process's locks on it."""
        return subprocess.run(["grep", "-q", "only_in_the_log", file]).returncode == 0

    with Server(tmp_path) as server, closing(sqlite3.connect(file, isolation_level=None)) as writer:
        writer.executescript("CREATE TABLE only_in_the_log (a); BEGIN IMMEDIATE")
        time.sleep(CHECKPOINT_INTERVAL + 1)
        assert not is_in_the_file()
        writer.execute("ROLLBACK")
        wait_for(is_in_the_file)
        assert server.log == ""
