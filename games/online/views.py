"""A room: its page, what players do in it, and its updates."""

from django.contrib import messages
from django.http import HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect

from games.live.topics import Kind, ReloadError, Topic
from games.online import rooms, screens
from games.online.buttons import FINAL, LEAVING, QUESTIONS, Action, perform
from games.online.forms import OpenPageForm, RoomForm
from games.online.models import Room
from games.online.view_helpers import find_room, online_view
from games.players import repeated_posts
from games.players.saving import PlayerRequest, saving
from games.web.http import fragment, page, see_other
from games.web.refusals import RefusalError, valid_or_refuse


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
    # A watcher is shown the way to the room's group only if they know it already.
    is_from_group = request.headers.get("Referer", "").endswith(group := screens.group_url(room))
    return page(request, "online/room.html", context | {"came_from": is_from_group and group})


def _act(request: PlayerRequest, seat: str, room: Room) -> HttpResponse:
    form = RoomForm(request.POST, room.variant)
    try:
        posted = valid_or_refuse(form)
        if posted["do"] in (Action.JOIN, Action.REMATCH):
            request.session.player.require_room_for_a_game()
        gives_a_name = posted["do"] in (Action.JOIN, Action.RENAME)
        if gives_a_name or (room.mark_of(seat) and not request.htmx):
            with saving(request):
                room = rooms.change(room, lambda room: perform(room, seat, posted))
                repeated_posts.remember(request)
                if gives_a_name:
                    request.session["name"] = posted["nickname"]  # for the next form
        else:  # the room's revision is lock enough, as linking and deleting change it too
            room = rooms.change(room, lambda room: perform(room, seat, posted))
    except RefusalError as refusal:
        request.session.require_same_player()  # or the seat may just have been passed on
        room = rooms.find(room.code)
        if not repeated_posts.is_repeat(request):
            messages.error(request, str(refusal))
        elif form.cleaned_data.get("do") in LEAVING:
            return see_other(_way_out(room))
        # A Yes that came too late is asked again, with what it costs now.
        asking = _question(room, form.cleaned_data.get("do"), form.cleaned_data.get("revision"))
        return _answer(request, seat, room, form, asking, 422)
    if posted["do"] in LEAVING:
        return (HttpResponseClientRedirect if request.htmx else see_other)(_way_out(room))
    if posted["do"] is Action.RENAME and not request.htmx:
        messages.success(request, _("Saved."))
    return _answer(request, seat, room, form, QUESTIONS.get(posted["do"]), 200)


def _way_out(room: Room) -> str:
    return screens.group_url(room) or reverse("lobby")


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
    return fragment(request, "online/room.html#update", context, status)


def _question(room: Room, asking: Action | None, revision: int | None) -> Action | None:
    """A question stays open while the room changes, but not into the next game."""
    is_same_game = revision is not None and revision >= room.began_at_revision
    return asking if asking in FINAL and is_same_game else None


def _revisions(topics: set[Topic]) -> dict[Topic, str]:
    found = Room.objects.filter(code__in={topic.key for topic in topics})
    revisions = dict(found.values_list("code", "revision"))
    return {topic: str(revisions[topic.key]) for topic in topics if topic.key in revisions}


def _update(request: PlayerRequest, shown: Topic) -> str | None:
    try:
        room = rooms.find(shown.key)
    except rooms.NoSuchRoomError:
        raise ReloadError from None
    seat, seen = request.session.player.id, int(shown.version)
    if "hidden" not in request.GET:
        rooms.mark_seen(room, seat)
    mark, question = shown.detail.split(",")
    if mark != (room.mark_of(seat) or ""):  # as when a watcher has linked to a player: draw it all
        seen = room.revision
    elif seen == room.revision:
        return None
    asking = _question(room, Action(question) if question else None, int(shown.version))
    context = screens.context(request, seat, room, asking, seen)
    return render_to_string("online/room.html#update", context)


ROOM_KIND = Kind(_revisions, _update)
