"""A room: its page, what players do in it, and its changes."""

from functools import partial

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import HttpResponseClientRedirect

from games.board.forms import action
from games.online import forms, rooms, screens
from games.online.buttons import LEAVING, QUESTIONS, Action, perform
from games.online.messages import seat_moved
from games.online.models import Room
from games.online.view_helpers import find_room, online_view
from games.online.watcher import SHOWN_HEADER
from games.web.htmx import HtmxRequest
from games.web.refusals import RefusalError
from games.web.responses import fragment, page, see_other


@require_http_methods(["GET", "HEAD", "POST"])
@online_view
def room(request: HtmxRequest, seat: str, code: str) -> HttpResponse:
    room = find_room(request, seat, code)
    if request.method == "POST":
        return _act(request, seat, room)
    if code != room.code:
        return see_other(room.get_absolute_url())
    context = screens.context(request, seat, room, _open_question(request.GET, "asking", room))
    if request.htmx:
        return fragment(request, "online/room.html#update", context)
    return page(request, "online/room.html", context)


@require_safe
@online_view
def changes(request: HtmxRequest, seat: str, code: str) -> HttpResponse:
    """The room if it has changed since the page saw it, else no content and when to ask again."""
    room = find_room(request, seat, code)
    if forms.revision(request.GET) != room.revision:
        context = screens.context(request, seat, room, _open_question(request.GET, "asking", room))
        return _showing(room, fragment(request, "online/room.html#update", context))
    return _showing(room, HttpResponse(status=204, headers={"Retry-After": "1"}))


def _act(request: HtmxRequest, seat: str, room: Room) -> HttpResponse:
    try:
        pressed = action(request.POST, Action)
        room = rooms.change(room, partial(perform, pressed, seat, request.POST))
    except RefusalError as refusal:
        room = rooms.find(room.code)
        messages.error(request, seat_moved() if rooms.seat_has_moved(room, seat) else str(refusal))
        asking, status = _open_question(request.POST, "do", room), 422
    else:
        if pressed in LEAVING:
            return (HttpResponseClientRedirect if request.htmx else see_other)(reverse("lobby"))
        asking, status = QUESTIONS.get(pressed), 200
    if not request.htmx:
        question = f"?asking={asking}&revision={room.revision}" if asking else ""
        return see_other(request.path + question)
    context = screens.context(request, seat, room, asking)
    return _showing(room, fragment(request, "online/room.html#update", context, status))


def _open_question(data: QueryDict, field: str, room: Room) -> Action | None:
    """A question stays open while the room changes, but not into the next game.

    A Yes that came too late opens it again, with what it costs now.
    """
    yes = data.get(field, "")
    if yes in (Action.RESIGN, *LEAVING) and forms.revision(data) >= room.began_at_revision:
        return Action(yes)
    return None


def _showing(room: Room, response: HttpResponse) -> HttpResponse:
    response[SHOWN_HEADER] = f"{room.code} {room.revision}"
    return response
