"""What pages ask in the background, every few seconds: the badge, and the lobby's list.

Unlike other views these set no cookie and read no message, as a page may be loading meanwhile.
"""

from collections.abc import Callable
from functools import wraps

from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe
from django_htmx.http import reswap

from games.online import lobby, seat_cookie
from games.online.badge import badge_for, is_current
from games.online.models import Room
from games.online.view_helpers import View, needs_database
from games.web.responses import with_forms


def poll(view: Callable[[HttpRequest, str], HttpResponse | None]) -> View:
    """`view` gives None if there is no news. Then, or without a database, the page stays as is.

    The server gives such views a thread of their own.
    """

    @needs_database
    @require_safe
    @wraps(view)
    def wrapper(request: HttpRequest) -> HttpResponse:
        try:
            news = view(request, seat_cookie.seat_of(request))
        except DatabaseError:
            news = None
        return news or HttpResponse(status=204)

    wrapper.is_poll = True  # type: ignore[attr-defined]
    return wrapper


@poll
def waiting(request: HttpRequest, seat: str) -> HttpResponse | None:
    within = request.GET.get("within", "")
    if is_current(seat, within, request.GET.get("shown", "")):
        return None
    badge = badge_for(seat, list(Room.objects.of_seat(seat)), within)
    if not badge.asks:  # the element that asks goes, and with it the asking
        return reswap(with_forms(request, "online/badge.html", {"badge": badge}), "outerHTML")
    return with_forms(request, "online/badge.html#news", {"badge": badge})


@poll
def listed_rooms(request: HttpRequest, seat: str) -> HttpResponse | None:
    current = lobby.checksum(seat)
    if not current:
        return reswap(with_forms(request, "online/lobby.html#rooms", {}), "outerHTML")
    if current == request.GET.get("shown"):
        return None
    return with_forms(request, "online/lobby.html#news", {"listed": lobby.rooms_of(seat)})
