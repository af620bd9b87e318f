"""The lobby, and a room: its page, what players do in it, and its changes."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import HttpResponseClientRedirect

from games.core.board import Mark
from games.online import limits, rooms, screens
from games.online.buttons import FINAL, LEAVING, QUESTIONS, Action, perform
from games.online.forms import NewRoomForm, OpenPageForm, RoomForm
from games.online.messages import seat_moved
from games.online.models import Room
from games.online.view_helpers import find_room, no_such_room, online_view
from games.web.htmx import HtmxRequest
from games.web.refusals import RefusalError, valid_or_refuse
from games.web.responses import fragment, page, see_other


@require_http_methods(["GET", "HEAD", "POST"])
@online_view
def lobby(request: HttpRequest, seat: str) -> HttpResponse:
    try:
        if request.method == "POST":
            side = valid_or_refuse(NewRoomForm(request.POST))["side"]
            limits.NEW_ROOMS.spend(request)
            room = Room.objects.create(**{"x_seat" if side is Mark.X else "o_seat": seat})
        elif "code" in request.GET:
            room = find_room(request, seat, request.GET["code"])
        else:
            return _lobby(request, seat)
    except RefusalError as refusal:
        return _lobby(request, seat, 422, notice=str(refusal))
    except rooms.NoSuchRoomError:
        return _lobby(request, seat, 404, notice=no_such_room(), typed=request.GET["code"])
    return see_other(room.get_absolute_url())


@require_http_methods(["GET", "HEAD", "POST"])
@online_view
def room(request: HtmxRequest, seat: str, code: str) -> HttpResponse:
    room = find_room(request, seat, code)
    if request.method == "POST":
        return _act(request, seat, room)
    if code != room.code:
        return see_other(room.get_absolute_url())
    shown = OpenPageForm(request.GET).understood()
    context = screens.context(request, seat, room, _question(room, **shown))
    if request.htmx:
        return fragment(request, "online/room.html#update", context)
    return page(request, "online/room.html", context)


@require_safe
@online_view
def changes(request: HtmxRequest, seat: str, code: str) -> HttpResponse:
    """The room if it has changed since the page saw it, else no content and when to ask again."""
    room, shown = find_room(request, seat, code), OpenPageForm(request.GET).understood()
    if shown["revision"] == room.revision:
        return HttpResponse(status=204, headers={"Retry-After": "1"})
    context = screens.context(request, seat, room, _question(room, **shown))
    return fragment(request, "online/room.html#update", context)


def _lobby(request: HttpRequest, seat: str, status: int = 200, **context: str) -> HttpResponse:
    listed = [screens.listing(room, seat) for room in rooms.of_player(seat)]
    shown = {"rooms": listed, "total": Room.objects.of_seat(seat).count()}
    return page(request, "online/lobby.html", {**shown, **context}, status)


def _act(request: HtmxRequest, seat: str, room: Room) -> HttpResponse:
    form = RoomForm(request.POST)
    try:
        posted = valid_or_refuse(form)
        room = rooms.change(room, lambda room: perform(room, seat, posted))
    except RefusalError as refusal:
        room = rooms.find(room.code)
        messages.error(request, seat_moved() if rooms.seat_has_moved(room, seat) else str(refusal))
        # A Yes that came too late is asked again, with what it costs now.
        asking = _question(room, form.cleaned_data.get("do"), form.cleaned_data.get("revision"))
        status = 422
    else:
        if posted["do"] in LEAVING:
            return (HttpResponseClientRedirect if request.htmx else see_other)(reverse("lobby"))
        asking, status = QUESTIONS.get(posted["do"]), 200
    if not request.htmx:
        question = f"?asking={asking}&revision={room.revision}" if asking else ""
        return see_other(request.path + question)
    context = screens.context(request, seat, room, asking)
    return fragment(request, "online/room.html#update", context, status)


def _question(room: Room, asking: Action | None, revision: int | None) -> Action | None:
    """A question stays open while the room changes, but not into the next game."""
    is_same_game = revision is not None and revision >= room.began_at_revision
    return asking if asking in FINAL and is_same_game else None
