"""Putting a recorded database and its devices' cookies back to use."""

import shutil
import sqlite3
from contextlib import closing

from tests.support import cookies
from tests.support.visitor import Visitor


def restore_database(recording, data_dir, *updates):
    """`updates` bring its times forward, so that it does not expire as the recording ages."""
    shutil.copy(recording / "rooms.sqlite3", data_dir)
    with closing(sqlite3.connect(data_dir / "rooms.sqlite3")) as database, database:
        for update in updates:
            database.execute(update)


def returning(server, jar, key, suffix=None):
    """With the cookies' own suffix, the site has moved since. With the server's, it has not."""
    visitor = Visitor(server.url)
    for name, value in jar.items():
        fresh = cookies.signed_anew(value, key) if name.startswith(cookies.NAME) else value
        visitor.set_cookie(name.rpartition("_")[0] + suffix if suffix else name, fresh)
    return visitor
