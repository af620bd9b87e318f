"""What every view that deals with rooms shares: knowing the visitor, and the ways to fail."""

import logging
import math
import threading
import time
from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from django.db import Error as DatabaseError
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import responses
from games.online import codes, limits, rooms, seats
from games.online.models import Room
from games.views import errors

View = Callable[..., HttpResponse]
Found = TypeVar("Found")

logger = logging.getLogger(__name__)
_asking_aside = threading.Lock()


def online_view(view: View) -> View:
    """Call `view` with the visitor's seat after the request."""

    @wraps(view)
    def wrapper(request: HttpRequest, **parts: str) -> HttpResponse:
        token = seats.token_of(request) or seats.new_token()
        try:
            response = view(request, seats.seat_for(token), **parts)
        except rooms.NoSuchRoomError:
            way_on = (reverse("lobby"), _("Create a new room"))
            return errors.show(request, 404, _("No such room"), no_such_room(), way_on)
        except limits.LimitReachedError as limit:
            return _too_many(request, limit.seconds)
        except DatabaseError as error:
            logger.warning("The database failed: %r", error)
            return _unavailable(request)
        # Set before it is needed, so that a seat is not lost with the answer to Join.
        if request.method == "POST" or responses.wants_page(request):
            seats.remember(response, token)
        return response

    return wrapper


def find_room(request: HttpRequest, seat: str, typed: str) -> Room:
    """An address that has tried too many codes finds only the rooms that it has a seat in."""
    try:
        room = rooms.find(codes.parse(typed))
    except rooms.NoSuchRoomError:
        limits.WRONG_CODES.spend(request)
        raise
    if not room.mark_of(seat):
        limits.WRONG_CODES.check(request)
    return room


def ask_aside(request: HttpRequest, query: Callable[[str], list[Found]]) -> list[Found] | None:
    """Look something up by seat for a page that can do without. None if the database is down."""
    token = seats.token_of(request)
    if not token:
        return []
    # One at a time, so that a database that hangs cannot take all the threads of local play.
    if not _asking_aside.acquire(timeout=0.5):
        return None
    try:
        return query(seats.seat_for(token))
    except DatabaseError:
        return None
    finally:
        # Close with this request: connecting has a time limit, but a kept connection can hang.
        connection.close_at = time.monotonic()
        _asking_aside.release()


def no_such_room() -> str:
    return _(
        "There is no room with that code. It may be mistyped, "
        "or the room was deleted after 30 days without play."
    )


def _too_many(request: HttpRequest, seconds: int) -> HttpResponse:
    minutes = math.ceil(seconds / 60)
    message = ngettext(
        "Your network has made too many rooms or tried too many wrong codes. "
        "Try again in %(minutes)d minute.",
        "Your network has made too many rooms or tried too many wrong codes. "
        "Try again in %(minutes)d minutes.",
        minutes,
    )
    response = errors.show(request, 429, _("Too many tries"), message % {"minutes": minutes})
    response["Retry-After"] = seconds
    return response


def _unavailable(request: HttpRequest) -> HttpResponse:
    message = _("Online play is unavailable just now. Your rooms are safe; try again shortly.")
    response = errors.show(request, 503, _("Online play is unavailable"), message)
    response["Retry-After"] = 2
    return response
