"""What pages ask in the background, every few seconds: the badge, and the lobby's list.

Unlike other views these set no cookie and read no message, as a page may be loading meanwhile.
"""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus

from django.conf import settings
from django.db.models import Subquery
from django.http import HttpResponse
from django.views.decorators.http import require_safe
from django_htmx.http import reswap

from games.online import lobby
from games.online.badge import badge_for
from games.players.models import Device
from games.players.saving import PlayerRequest, View
from games.web.responses import with_forms


def poll(view: Callable[[PlayerRequest], HttpResponse | None]) -> View:
    """`view` gives None if there is no news, and the page then stays as it is."""

    @require_safe
    @wraps(view)
    def wrapper(request: PlayerRequest) -> HttpResponse:
        return view(request) or HttpResponse(status=204)

    wrapper.is_poll = True  # type: ignore[attr-defined]
    return wrapper


@poll
def waiting(request: PlayerRequest) -> HttpResponse | None:
    # One query, finding the player included.
    seat = Subquery(Device.objects.filter(digest=request.session.digest).values("player")[:1])
    badge = badge_for(seat, request.GET.get("within", ""))
    if settings.SESSION_COOKIE_NAME in request.COOKIES and (
        not request.session.digest.startswith(request.GET.get("for", ""))
        or (not badge.shown and request.session.was_revoked)
    ):
        return HttpResponse(status=HTTPStatus.RESET_CONTENT)  # the page is a former player's
    if badge.shown == request.GET.get("shown", ""):
        return None
    return with_forms(request, "online/badge.html#news", {"badge": badge})


@poll
def listed_rooms(request: PlayerRequest) -> HttpResponse | None:
    listed = lobby.rooms_of(request.session.player.id)
    if not listed.rooms:
        return reswap(with_forms(request, "online/lobby.html#rooms", {}), "outerHTML")
    if listed.shown == request.GET.get("shown"):
        return None
    return with_forms(request, "online/lobby.html#news", {"listed": listed})
