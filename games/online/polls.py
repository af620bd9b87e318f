"""What pages ask in the background, every few seconds: the badge, and the lobby's list.

Unlike other views these set no cookie and read no message, as a page may be loading meanwhile.
"""

from collections.abc import Callable
from functools import wraps

from django.http import HttpResponse
from django.views.decorators.http import require_safe
from django_htmx.http import reswap

from games.online import lobby
from games.online.badge import badge_for, is_current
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
    within = request.GET.get("within", "")
    if is_current(request.session.digest, within, request.GET.get("shown", "")):
        return None
    badge = badge_for(request.session.player, within)
    return with_forms(request, "online/badge.html#news", {"badge": badge})


@poll
def listed_rooms(request: PlayerRequest) -> HttpResponse | None:
    seat = request.session.player.id
    current = lobby.checksum(seat)
    if not current:
        return reswap(with_forms(request, "online/lobby.html#rooms", {}), "outerHTML")
    if current == request.GET.get("shown"):
        return None
    return with_forms(request, "online/lobby.html#news", {"listed": lobby.rooms_of(seat)})
