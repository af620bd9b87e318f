"""Reading and writing what the site keeps of a visitor, in this process or in a real server's file.

It reaches states in a moment that would take long to play.
"""

import hashlib
import json
import sqlite3
from contextlib import closing

from django.db import connection

from tests.support.server import Server

TOKEN = "tictactoe_seat"


def execute(visitor, sql, *rows):
    """Once for each row of parameters. Gives what the last one has found."""
    data_dir = Server.data_dirs.get(visitor.http.base_url.port)
    if data_dir is None:
        with connection.cursor() as cursor:
            for row in rows:
                cursor.execute(sql, row)
            return cursor.fetchall() if cursor.description else []
    with closing(sqlite3.connect(data_dir / "rooms.sqlite3", timeout=30)) as file, file:
        file.execute("PRAGMA wal_autocheckpoint=0")
        found = [file.execute(sql.replace("%s", "?"), row).fetchall() for row in rows]
        return found[-1] if found else []


def player_id(visitor):
    digest = hashlib.sha256(visitor.cookie(TOKEN).encode()).hexdigest()[:32]
    [(found,)] = execute(
        visitor, "SELECT player_id FROM players_device WHERE digest = %s", [digest]
    )
    return found


def session(visitor):
    sql = "SELECT session FROM players_player WHERE id = %s"
    return json.loads(execute(visitor, sql, [player_id(visitor)])[0][0])


def change_session(visitor, changes):
    sql = "UPDATE players_player SET session = %s, version = version + 1 WHERE id = %s"
    execute(visitor, sql, [json.dumps(session(visitor) | changes), player_id(visitor)])


def change_play(visitor, variant="classic", **changes):
    change_session(visitor, {variant: session(visitor)[variant] | changes})


def moves(visitor, variant="classic"):
    return "".join(map(str, session(visitor)[variant]["moves"]))


def add(visitor, rows):
    """Unsaved instances of one model become this visitor's, unless they would be doubles."""
    if not rows:
        return
    meta, player = rows[0]._meta, player_id(visitor)
    fields = [field for field in meta.concrete_fields if field.name not in ("id", "player")]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    sql = f"INSERT INTO {meta.db_table} (player_id, {columns}) VALUES (%s{', %s' * len(fields)})"
    values = (
        [player, *(each.get_db_prep_save(getattr(row, each.name), connection) for each in fields)]
        for row in rows
    )
    execute(visitor, f"{sql} ON CONFLICT DO NOTHING", *values)
