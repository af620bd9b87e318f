"""A recording's rows, in the tables that its release would have made on PostgreSQL."""

import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import psycopg

from tests.stored import recorded
from tests.support.server import ROOT, environment

LATEST = "SELECT app, max(name) FROM django_migrations GROUP BY app"
TABLES = """SELECT name FROM sqlite_master
    WHERE type = 'table' AND name NOT IN ('django_migrations', 'sqlite_sequence')"""


def released_database(postgresql, recording, *updates):
    url = postgresql.new_database()
    with tempfile.TemporaryDirectory() as folder:
        recorded.restore_database(recording, Path(folder), *updates)
        variables = environment(DATABASE_URL=url, TICTACTOE_DATA_DIR=folder)
        with closing(sqlite3.connect(Path(folder, "rooms.sqlite3"))) as file:
            for target in file.execute(LATEST).fetchall():
                migrate = [sys.executable, "manage.py", "migrate", *target]
                subprocess.run(migrate, cwd=ROOT, env=variables, check=True)
            _copy_rows(file, url)
    return url


def _copy_rows(file, url):
    with psycopg.connect(url, options="-c timezone=UTC") as database:
        for (table,) in file.execute(TABLES).fetchall():
            rows = file.execute(f"SELECT * FROM {table}")
            columns = ", ".join(f'"{column[0]}"' for column in rows.description)
            with database.cursor().copy(f"COPY {table} ({columns}) FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
            if '"id"' in columns and table != "players_player":
                sequence = f"pg_get_serial_sequence('{table}', 'id')"
                database.execute(f"SELECT setval({sequence}, max(id)) FROM {table}")
