"""The lobby: opening a code, and starting a room or a group."""

from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from games.groups.models import Group
from games.live.models import notify_waiters
from games.lobby.forms import NewGroupForm, NewRoomForm
from games.lobby.listing import listing_for
from games.online import codes, rooms
from games.online.models import Room
from games.players import limits
from games.players.saving import PlayerRequest, retry_on_conflict, saving
from games.web.http import render_page, require_get_or_post, see_other
from games.web.refusals import RefusalError, valid_or_refuse


@require_get_or_post
@retry_on_conflict
def lobby(request: PlayerRequest) -> HttpResponse:
    if (typed := (request.POST or request.GET).get("code")) is not None:
        if redirect := codes.redirect_to_code(request, typed):
            return redirect
        notice = _("There is no room or group with that code. It may be mistyped, or deleted.")
        return _render(request, 404, notice, typed=typed)
    if request.method != "POST":
        return _render(request)
    return _create_group(request) if "title" in request.POST else _create_room(request)


def _create_room(request: PlayerRequest) -> HttpResponse:
    form, player_id = NewRoomForm(request.POST, label_suffix=""), request.session.player.id
    try:
        posted = valid_or_refuse(form)
        request.session.player.check_game_limit()
    except RefusalError as refusal:
        return _render(request, 422, str(refusal), room_form=form)
    code = form.code_for(player_id)
    if made := Room.objects.filter(code=code).first():
        if made.revision == 0:
            return see_other(made.get_absolute_url())
        code = codes.generate()  # the form is old, and its room has been used
    limits.NEW_ROOMS.check(request)
    with saving(request, {"name": posted["nickname"]}):
        if not Room.objects.filter(code=code).exists():  # the first post may have just made it
            limits.NEW_ROOMS.spend(request)
            rooms.open_room(code, posted["variant"], player_id, posted["side"], posted["nickname"])
    return see_other(reverse("room", args=[code]))


def _create_group(request: PlayerRequest) -> HttpResponse:
    form = NewGroupForm(request.POST, auto_id="group-%s", label_suffix="")
    try:
        posted = valid_or_refuse(form)
    except RefusalError as refusal:
        return _render(request, 422, str(refusal), group_form=form)
    limits.NEW_ROOMS.check(request)
    with saving(request) as player:
        fields = {"title": posted["title"], "variant_name": posted["variant"].name, "owner": player}
        group, is_new = Group.objects.get_or_create(code=form.code_for(player.id), defaults=fields)
        if is_new:
            limits.NEW_ROOMS.spend(request)
            notify_waiters(player.id)
    return see_other(group.get_absolute_url())


def _render(
    request: PlayerRequest,
    status: int = 200,
    notice: str = "",
    typed: str = "",
    room_form: NewRoomForm | None = None,
    group_form: NewGroupForm | None = None,
) -> HttpResponse:
    """Render the lobby, with the code or the form that was refused."""
    name = request.session.get("name")
    context = {
        "typed": typed,
        "room_form": room_form or NewRoomForm(initial={"nickname": name}, label_suffix=""),
        "group_form": group_form or NewGroupForm(auto_id="group-%s", label_suffix=""),
        "listing": listing_for(request.session),
    }
    return render_page(request, "lobby/lobby.html", context, status, notice)
