"""Finding the legacy cookies among a browser's, and reading them."""

from contextlib import suppress
from typing import NamedTuple
from urllib.parse import unquote

from django.conf import settings
from django.core import signing

from games.online import forms
from games.players.models import MAX_NAME_LENGTH
from games.upgrade import format_3, formats_1_and_2
from games.upgrade.contents import CookieContents, Json

SESSION, NAME = "tictactoe_session", "tictactoe_name"  # from format 2 on, with the site's suffix
SALT = "django.contrib.sessions.backends.signed_cookies"
READERS = {1: formats_1_and_2.read, 2: formats_1_and_2.read, 3: format_3.read}
MAX_TRIED = 8


class SignedSession(NamedTuple):
    cookie: str
    value: str
    stored: dict[str, Json]


def sessions(jar: dict[str, str]) -> list[SignedSession]:
    """The session cookies that our key has signed: this site's own, then the latest saved.

    The others are from before the site was renamed. A signed value ends in ":time:signature".
    """
    own = SESSION + settings.COOKIE_SUFFIX
    names = [name for name in jar if name.startswith(SESSION)]
    names.sort(key=lambda name: (name == own, jar[name].split(":")[-2:]), reverse=True)
    found = []
    for name in names[:MAX_TRIED]:
        with suppress(signing.BadSignature):
            stored = signing.loads(jar[name], salt=SALT, max_age=settings.SESSION_COOKIE_AGE)
            found.append(SignedSession(name, jar[name], stored))
    return found


def read(session: SignedSession) -> CookieContents | None:
    """Decode a session, or return None if it is damaged or of an unknown format."""
    with suppress(ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
        return READERS[session.stored["version"]](session.stored)
    return None


def nickname(jar: dict[str, str], session: SignedSession | None) -> str | None:
    """The name in the cookie that goes with this session, or None if there is no such cookie."""
    beside_it = session and jar.get(session.cookie.replace(SESSION, NAME))
    stored = jar.get(NAME + settings.COOKIE_SUFFIX, beside_it)
    if stored is None:
        return None
    name = forms.clean_name(unquote(stored))
    return name if len(name) <= MAX_NAME_LENGTH else ""
