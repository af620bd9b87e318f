"""The visitor of a request. Cookies last a year, so every released version must stay readable."""

import time

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.local import cookie, old_cookies
from games.local.visitor import Visitor

SECONDS_A_DAY = 24 * 60 * 60


def visitor_of(request: HttpRequest) -> Visitor:
    """What cannot be read gives a fresh visitor, and a message that says so."""
    if not request.COOKIES.get(settings.SESSION_COOKIE_NAME):
        return Visitor()
    stored = dict(request.session.items())
    read = old_cookies.read if stored.get("version") in old_cookies.VERSIONS else cookie.read
    try:
        return read(stored)
    except (ArithmeticError, LookupError, TypeError, ValueError):
        messages.error(request, _("Your saved game could not be read, so a new one has begun."))
        request.session.flush()
        return Visitor()


def keep(request: HttpRequest, visitor: Visitor) -> None:
    request.session.clear()  # of what an older version stored
    request.session.update({**cookie.write(visitor), "day": _today()})


def renew(request: HttpRequest) -> None:
    """Give a loaded session another year.

    Once a day is enough, and safer: a slow page load that sets the cookie can overwrite a newer
    move.
    """
    # One that was carried over from another cookie's name is due at once.
    is_set = f"{settings.SESSION_COOKIE_NAME}=" in request.META.get("HTTP_COOKIE", "")
    if "version" in request.session and not (is_set and request.session.get("day") == _today()):
        request.session["day"] = _today()


def _today() -> int:
    return int(time.time() // SECONDS_A_DAY)
