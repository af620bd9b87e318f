"""What every view that deals with rooms shares: knowing the visitor, and the ways to fail."""

import logging
import math
from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.online import codes, limits, rooms, seat_cookie
from games.online.models import Room
from games.web import error_pages
from games.web.htmx import HtmxRequest

View = Callable[..., HttpResponse]
Found = TypeVar("Found")

logger = logging.getLogger(__name__)


def needs_database(view: View) -> View:
    """The server gives such views threads of their own. Any other must use ask_aside()."""
    view.needs_database = True  # type: ignore[attr-defined]
    return view


def online_view(view: View) -> View:
    """Call `view` with the visitor's seat after the request."""

    @needs_database
    @wraps(view)
    def wrapper(request: HtmxRequest, **parts: str) -> HttpResponse:
        token = seat_cookie.token_of(request) or seat_cookie.new_token()
        try:
            response = view(request, seat_cookie.seat_for(token), **parts)
        except rooms.NoSuchRoomError:
            way_on = (reverse("lobby"), _("Create a new room"))
            return error_pages.show(request, 404, _("No such room"), no_such_room(), way_on)
        except limits.LimitReachedError as limit:
            return _too_many(request, limit)
        except DatabaseError as error:
            logger.warning("The database failed: %r", error)
            return error_pages.unavailable(request)
        # Set before it is needed, so that a seat is not lost with the answer to Join.
        if request.method == "POST" or not request.htmx:
            seat_cookie.remember(response, token)
        return response

    return wrapper


def look_up(request: HttpRequest, typed: str, find: Callable[[str], Found]) -> Found | None:
    """Each reading that `find` raises LookupError for counts as a wrong code."""
    for code in codes.readings(typed) or [""]:
        try:
            return find(code)
        except LookupError:
            limits.WRONG_CODES.spend(request)
    return None


def find_room(request: HttpRequest, seat: str, typed: str) -> Room:
    """An address that has tried too many codes finds only the rooms that it has a seat in."""
    room = look_up(request, typed, rooms.find)
    if room is None:
        raise rooms.NoSuchRoomError
    if not room.mark_of(seat):
        limits.WRONG_CODES.check(request)
    return room


def no_such_room() -> str:
    return _(
        "There is no room with that code. It may be mistyped, "
        "or the room was deleted after a long time without play."
    )


def _too_many(request: HtmxRequest, limit: limits.LimitReachedError) -> HttpResponse:
    minutes = math.ceil(limit.seconds / 60)
    when = ngettext(
        "Try again in %(minutes)d minute.", "Try again in %(minutes)d minutes.", minutes
    )
    message = f"{limit.cause} {when % {'minutes': minutes}}"
    response = error_pages.show(request, 429, _("Too many tries"), message)
    response["Retry-After"] = limit.seconds
    return response
