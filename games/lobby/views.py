"""The lobby: opening a code, and starting a room or a group."""

from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games.groups.models import Group
from games.live.models import announce
from games.lobby.forms import NewGroupForm, NewRoomForm
from games.lobby.listing import listing_for
from games.online import codes, rooms
from games.online.code_lookup import follow_code
from games.online.models import Room
from games.online.view_helpers import online_view
from games.players import limits
from games.players.saving import PlayerRequest, saving
from games.web.http import page, see_other
from games.web.refusals import RefusalError, valid_or_refuse


@require_http_methods(["GET", "HEAD", "POST"])
@online_view
def lobby(request: PlayerRequest, seat: str) -> HttpResponse:
    if (typed := (request.POST or request.GET).get("code")) is not None:
        found = follow_code(request, typed)
        notice = _("There is no room or group with that code. It may be mistyped, or deleted.")
        return found or _lobby(request, 404, notice=notice, typed=typed)
    if request.method != "POST":
        return _lobby(request)
    return _start_group(request, seat) if "title" in request.POST else _create_room(request, seat)


def _create_room(request: PlayerRequest, seat: str) -> HttpResponse:
    form = NewRoomForm(request.POST, label_suffix="")
    try:
        posted = valid_or_refuse(form)
        request.session.player.require_room_for_a_game()
    except RefusalError as refusal:
        return _lobby(request, 422, room_form=form, notice=str(refusal))
    code = form.code_for(seat)
    if made := Room.objects.filter(code=code).first():
        if made.revision == 0:
            return see_other(made.get_absolute_url())
        code = codes.generate()  # the form is from long ago
    limits.NEW_ROOMS.check(request)
    with saving(request):
        if not Room.objects.filter(code=code).exists():  # the first post may have just made it
            limits.NEW_ROOMS.spend(request)
            rooms.open_room(code, posted["variant"], seat, posted["side"], posted["nickname"])
        request.session["name"] = posted["nickname"]  # for the next form
    return see_other(reverse("room", args=[code]))


def _start_group(request: PlayerRequest, seat: str) -> HttpResponse:
    form = NewGroupForm(request.POST, auto_id="group-%s", label_suffix="")
    try:
        posted = valid_or_refuse(form)
    except RefusalError as refusal:
        return _lobby(request, 422, group_form=form, notice=str(refusal))
    limits.NEW_ROOMS.check(request)
    with saving(request) as player:
        fields = {"title": posted["title"], "variant_name": posted["variant"].name, "owner": player}
        group, is_new = Group.objects.get_or_create(code=form.code_for(seat), defaults=fields)
        if is_new:
            limits.NEW_ROOMS.spend(request)
            announce(seat)
    return see_other(group.get_absolute_url())


def _lobby(request: PlayerRequest, status: int = 200, **context: object) -> HttpResponse:
    name = request.session.get("name")
    shown = {
        "room_form": NewRoomForm(initial={"nickname": name}, label_suffix=""),
        "group_form": NewGroupForm(auto_id="group-%s", label_suffix=""),
        "listing": listing_for(request.session),
    }
    return page(request, "lobby/lobby.html", shown | context, status)
