"""Putting a recorded database and its devices' cookies back to use."""

import shutil
import sqlite3
from contextlib import closing

from django.core import signing

from tests.support.server import ROOT
from tests.support.visitor import Visitor

STORED = ROOT / "tests/stored"

SESSION = "tictactoe_session"
SALT = "django.contrib.sessions.backends.signed_cookies"


def restore_database(recording, data_dir, *updates):
    """`updates` bring its times forward, so that it does not expire as the recording ages."""
    shutil.copy(recording / "rooms.sqlite3", data_dir)
    with closing(sqlite3.connect(data_dir / "rooms.sqlite3")) as database, database:
        for update in updates:
            database.execute(update)


def sign(contents, key=None):
    return signing.dumps(contents, key=key, salt=SALT, compress=True)


def contents_of(value, key):
    return signing.loads(value, key=key, salt=SALT)


def signed_anew(jar, key):
    """The site takes no signature that is a year old."""
    signer = signing.TimestampSigner(key=key, salt=SALT)
    return {
        name: signer.sign(signer.unsign(value)) if name.startswith(SESSION) else value
        for name, value in jar.items()
    }


def become(visitor, jar, suffix=None):
    """With the cookies' own suffix, the site has moved since. With the site's, it has not."""
    for name, value in jar.items():
        visitor.set_cookie(name.rpartition("_")[0] + suffix if suffix else name, value)
    return visitor


def suffix_of(server):
    name = Visitor(server.url).open().visitor.full_name("tictactoe_csrf")
    return name.removeprefix("tictactoe_csrf")
