"""A room: its page, what players do in it, and its updates."""

from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from games.live.topics import ReloadError, Topic, TopicKind
from games.online import actions, codes, rooms
from games.online.actions import FINAL, LEAVING, QUESTIONS, RoomAction
from games.online.context import Viewer, room_context
from games.online.forms import QuestionForm, RoomForm
from games.online.models import Room
from games.players.saving import (
    PlayerRequest,
    is_repeated_post,
    report_refusal,
    retry_on_conflict,
    saving,
)
from games.web.http import render_page, require_get_or_post, see_other
from games.web.refusals import RefusalError, valid_or_refuse


@require_get_or_post
@retry_on_conflict
def room(request: PlayerRequest, code: str) -> HttpResponse:
    if not (found := codes.look_up(request, codes.candidates(code), rooms.find)):
        raise rooms.NoSuchRoomError
    _code, room = found
    if request.method == "POST":
        return _post(request, room)
    return _get(request, room) if code == room.code else see_other(room.get_absolute_url())


def _get(request: PlayerRequest, room: Room) -> HttpResponse:
    rooms.mark_seen(room, request.session.player.id)
    asking = _open_question(room, **QuestionForm(request.GET).valid_values())
    context = room_context(request, room, asking)
    if request.htmx:
        return render_page(request, "online/room.html#update", context)
    # A watcher is shown the way to the room's group only if they know it already.
    knows_group = request.headers.get("Referer", "").endswith(room.group_url)
    came_from = room.group_url if knows_group else ""
    return render_page(request, "online/room.html", {**context, "came_from": came_from})


def _post(request: PlayerRequest, room: Room) -> HttpResponse:
    """Carry out a move or a button."""
    form = RoomForm(request.POST, room.variant)
    try:
        posted = valid_or_refuse(form)
        room = _change_room(request, room, posted)
    except RefusalError as refusal:
        report_refusal(request, refusal)
        room, action = rooms.find(room.code), form.cleaned_data.get("do")
        if action in LEAVING and is_repeated_post(request):
            return see_other(room.group_url or reverse("lobby"))
        # A Yes that came too late is asked again, with what it costs now.
        asking = _open_question(room, action, form.cleaned_data.get("revision"))
        return _answer_post(request, room, form, asking, 422)

    if posted["do"] in LEAVING:
        redirect = HttpResponseClientRedirect if request.htmx else see_other
        return redirect(room.group_url or reverse("lobby"))
    if posted["do"] is RoomAction.RENAME and not request.htmx:
        messages.success(request, _("Saved."))
    return _answer_post(request, room, form, QUESTIONS.get(posted["do"]))


def _change_room(request: PlayerRequest, room: Room, posted: dict[str, Any]) -> Room:
    """Apply the room's rules and store the result. Raises RefusalError."""
    player, action = request.session.player, posted["do"]
    if action in (RoomAction.JOIN, RoomAction.REMATCH):
        player.check_game_limit()
    perform = partial(actions.perform, player_id=player.id, posted=posted)
    gives_a_name = action in (RoomAction.JOIN, RoomAction.RENAME)
    must_remember_post = room.mark_of(player.id) and not request.htmx
    if not (gives_a_name or must_remember_post):
        return rooms.change(room, perform)  # the room's revision is its lock
    # The session keeps a name for the next form, and a plain post in order to know a double tap.
    with saving(request, {"name": posted["nickname"]} if gives_a_name else {}, remember_post=True):
        return rooms.change(room, perform)


def _answer_post(
    request: PlayerRequest, room: Room, form: RoomForm, asking: RoomAction | None, status: int = 200
) -> HttpResponse:
    """htmx gets the new board, and a plain form a redirect, unless that would lose a typed name."""
    if not (request.htmx or form.has_error("nickname")):
        question = f"?asking={asking}&revision={room.revision}" if asking else ""
        return see_other(request.path + question)
    rooms.mark_seen(room, request.session.player.id)
    context = room_context(request, room, asking, seen=form.cleaned_data.get("revision"))
    naming = ""
    if form.has_error("nickname"):
        naming, context["nickname"] = "refused", form.data["nickname"]
    elif form.cleaned_data.get("do") is RoomAction.RENAME and status == 200:
        naming = "saved"
    template = "online/room.html#update" if request.htmx else "online/room.html"
    return render_page(request, template, {**context, "naming": naming}, status)


def _open_question(
    room: Room, asking: RoomAction | None, revision: int | None
) -> RoomAction | None:
    """The question to go on showing. It outlasts changes in the room, but not the game."""
    is_same_game = revision is not None and revision >= room.began_at_revision
    return asking if asking in FINAL and is_same_game else None


def _current_versions(topics: set[Topic]) -> dict[Topic, str]:
    found = Room.objects.filter(code__in={topic.key for topic in topics})
    revisions = dict(found.values_list("code", "revision"))
    return {topic: str(revisions[topic.key]) for topic in topics if topic.key in revisions}


def _render_update(request: PlayerRequest, shown: Topic) -> str | None:
    """Render what the friend has changed, for a page that has been waiting."""
    try:
        room = rooms.find(shown.key)
    except rooms.NoSuchRoomError:
        raise ReloadError from None
    player_id, seen = request.session.player.id, int(shown.version)
    if "hidden" not in request.GET:
        rooms.mark_seen(room, player_id)
    viewer = Viewer.parse(shown.detail)
    # A watcher who has been linked to a player is another viewer.
    is_same_viewer = viewer.mark == room.mark_of(player_id)
    if is_same_viewer and seen == room.revision:
        return None
    asking = _open_question(room, viewer.asking, seen)
    context = room_context(request, room, asking, seen if is_same_viewer else None, from_poll=True)
    return render_to_string("online/room.html#update", context)


# The kind "game" in settings.TOPIC_KINDS, which fills the element of that id.
ROOM_TOPIC = TopicKind(_current_versions, _render_update)
