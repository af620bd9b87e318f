"""Reading and writing the session cookie as the server does."""

from dataclasses import replace

from django.core import signing

from games.board.classic import CLASSIC
from games.local import cookie

NAME = "tictactoe_session"
SALT = "django.contrib.sessions.backends.signed_cookies"


def sign(data, key=None):
    return signing.dumps(data, key=key, salt=SALT, compress=True)


def decode(value):
    return signing.loads(value, salt=SALT)


def read(visitor):
    return decode(visitor.cookie(NAME))


def rewrite(visitor, **changes):
    visitor.set_cookie(NAME, sign(read(visitor) | changes))


def owned(visitor):
    """The session, as the server understands it."""
    return cookie.read(read(visitor))


def change(visitor, **parts):
    rewrite(visitor, **cookie.write(replace(owned(visitor), **parts)))


def change_table(visitor, variant=CLASSIC, **parts):
    tables = owned(visitor).with_table(replace(owned(visitor).table(variant), **parts)).tables
    change(visitor, tables=tables)


def change_play(visitor, variant=CLASSIC, **changes):
    change_table(visitor, variant, play=replace(owned(visitor).table(variant).play, **changes))


def signed_anew(value, key):
    """The same contents, for a real server: it takes no signature that is a year old."""
    signer = signing.TimestampSigner(key=key, salt=SALT)
    return signer.sign(signer.unsign(value))
