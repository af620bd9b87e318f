"""The way into online play: make a room, open one by its code, or go back to one."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from games.online import forms, limits, rooms, screens
from games.online.view_helpers import find_room, no_such_room, online_view
from games.web import responses
from games.web.refusals import RefusalError


@require_http_methods(["GET", "HEAD", "POST"])
@online_view
def lobby(request: HttpRequest, seat: str) -> HttpResponse:
    try:
        if request.method == "POST":
            side = forms.room_side(request.POST)
            limits.NEW_ROOMS.spend(request)
            room = rooms.create(seat, side)
        elif "code" in request.GET:
            room = find_room(request, seat, request.GET["code"])
        else:
            return _page(request, seat)
    except RefusalError as refusal:
        return _page(request, seat, 422, notice=str(refusal))
    except rooms.NoSuchRoomError:
        return _page(request, seat, 404, notice=no_such_room(), typed=request.GET["code"])
    return responses.see_other(room.get_absolute_url())


def _page(request: HttpRequest, seat: str, status: int = 200, **context: str) -> HttpResponse:
    listed = [screens.listing(room, seat) for room in rooms.of_player(seat)]
    total = len(listed) if len(listed) < rooms.LISTED_ROOMS else len(rooms.seated_in(seat))
    shown = {"rooms": listed, "total": total}
    return responses.page(request, "online/lobby.html", {**shown, **context}, status)
