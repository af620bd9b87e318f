"""The lobby, and a room: its page, what players do in it, and its changes."""

from django.contrib import messages
from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import HttpResponseClientRedirect, trigger_client_event

from games.online import rooms, screens
from games.online.buttons import FINAL, LEAVING, QUESTIONS, Action, perform
from games.online.code_lookup import follow_code
from games.online.forms import NewRoomForm, OpenPageForm, RoomForm
from games.online.lobby import rooms_of
from games.online.models import Room
from games.online.view_helpers import find_room, no_such_room, online_view
from games.players import limits
from games.players.saving import PlayerRequest, saving
from games.web.refusals import RefusalError, valid_or_refuse
from games.web.responses import fragment, page, see_other


@require_http_methods(["GET", "HEAD", "POST"])
@online_view
def lobby(request: PlayerRequest, seat: str) -> HttpResponse:
    if (typed := (request.POST or request.GET).get("code")) is not None:
        found = follow_code(request, typed)
        return found or _lobby(request, seat, 404, notice=no_such_room(), typed=typed)
    return _create(request, seat) if request.method == "POST" else _lobby(request, seat)


@require_http_methods(["GET", "HEAD", "POST"])
@online_view
def room(request: PlayerRequest, seat: str, code: str) -> HttpResponse:
    room = find_room(request, code)
    if request.method == "POST":
        return _act(request, seat, room)
    if code != room.code:
        return see_other(room.get_absolute_url())
    rooms.mark_seen(room, seat)
    shown = OpenPageForm(request.GET).understood()
    context = screens.context(request, seat, room, _question(room, **shown))
    if request.htmx:
        return fragment(request, "online/room.html#update", context)
    return page(request, "online/room.html", context)


@require_safe
@online_view
def changes(request: PlayerRequest, seat: str, code: str) -> HttpResponse:
    """The room if it has changed since the page saw it, else no content and when to ask again."""
    room, shown = find_room(request, code), OpenPageForm(request.GET).understood()
    if "hidden" not in request.GET:
        rooms.mark_seen(room, seat)
    if shown["revision"] == room.revision:
        return HttpResponse(status=204, headers={"Retry-After": "1"})
    context = screens.context(request, seat, room, _question(room, **shown), shown["revision"])
    # A message that is waiting belongs to a page that another tab is loading.
    return fragment(request, "online/room.html#update", {**context, "notice": ""})


def _create(request: PlayerRequest, seat: str) -> HttpResponse:
    form = NewRoomForm(request.POST, label_suffix="")
    try:
        posted = valid_or_refuse(form)
        request.session.player.require_room_for_a_game()
    except RefusalError as refusal:
        return _lobby(request, seat, 422, form=form, notice=str(refusal))
    limits.NEW_ROOMS.check(request)
    with saving(request):
        limits.NEW_ROOMS.spend(request)
        room = rooms.open_room(posted["variant"], seat, posted["side"], posted["nickname"])
        request.session["name"] = posted["nickname"]  # for the next form
    return see_other(room.get_absolute_url())


def _lobby(request: PlayerRequest, seat: str, status: int = 200, **context: object) -> HttpResponse:
    form = NewRoomForm(initial={"nickname": request.session.get("name")}, label_suffix="")
    shown = {"form": form, "listed": rooms_of(seat)}
    return page(request, "online/lobby.html", {**shown, **context}, status)


def _act(request: PlayerRequest, seat: str, room: Room) -> HttpResponse:
    form = RoomForm(request.POST, room.variant)
    try:
        posted = valid_or_refuse(form)
        with saving(request) as player:
            if posted["do"] in (Action.JOIN, Action.REMATCH):
                player.require_room_for_a_game()
            room = rooms.change(room, lambda room: perform(room, seat, posted))
            if posted["do"] in (Action.JOIN, Action.RENAME):
                request.session["name"] = posted["nickname"]  # for the next form
    except RefusalError as refusal:
        room = rooms.find(room.code)
        messages.error(request, str(refusal))
        # A Yes that came too late is asked again, with what it costs now.
        asking = _question(room, form.cleaned_data.get("do"), form.cleaned_data.get("revision"))
        return _answer(request, seat, room, form, asking, 422)
    if posted["do"] in LEAVING:
        return (HttpResponseClientRedirect if request.htmx else see_other)(reverse("lobby"))
    if posted["do"] is Action.RENAME and not request.htmx:
        messages.success(request, _("Saved."))
    return _answer(request, seat, room, form, QUESTIONS.get(posted["do"]), 200)


def _answer(
    request: PlayerRequest,
    seat: str,
    room: Room,
    form: RoomForm,
    asking: Action | None,
    status: int,
) -> HttpResponse:
    if not (request.htmx or form.has_error("nickname")):  # a redirect would lose what was typed
        question = f"?asking={asking}&revision={room.revision}" if asking else ""
        return see_other(request.path + question)
    rooms.mark_seen(room, seat)
    context = screens.context(request, seat, room, asking, form.cleaned_data.get("revision"))
    if form.has_error("nickname"):
        context |= {"nickname": form.data["nickname"], "naming": "refused"}
    elif form.cleaned_data.get("do") is Action.RENAME and status == 200:
        context |= {"naming": "saved"}
    if not request.htmx:
        return page(request, "online/room.html", context, status)
    response = fragment(request, "online/room.html#update", context, status)
    if form.cleaned_data.get("do") is Action.JOIN:
        trigger_client_event(response, "room:joined")  # for badge.js
    return response


def _question(room: Room, asking: Action | None, revision: int | None) -> Action | None:
    """A question stays open while the room changes, but not into the next game."""
    is_same_game = revision is not None and revision >= room.began_at_revision
    return asking if asking in FINAL and is_same_game else None
