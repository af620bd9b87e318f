"""A group's page, and what its members do there. All of it is plain forms."""

from functools import wraps

from django.contrib import messages
from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games.board.forms import NO_SUCH_ACTION
from games.groups import membership, pairing, screens
from games.groups.forms import NameForm
from games.groups.membership import NoSuchGroupError, locked
from games.groups.models import Group, Member
from games.online import codes
from games.online.code_lookup import look_up
from games.players import questions
from games.players.saving import PlayerRequest, View, retry_on_conflict, saving
from games.web import error_pages
from games.web.http import page, see_other
from games.web.links import shareable_url
from games.web.refusals import RefusalError, valid_or_refuse


def group_view(view: View) -> View:
    """Call `view` with the group that the address names. A refusal leads to the group's page."""

    @require_http_methods(["GET", "HEAD", "POST"])
    @retry_on_conflict
    @wraps(view)
    def wrapper(request: PlayerRequest, code: str, **parts: int) -> HttpResponse:
        if not (found := look_up(request, codes.readings(code), membership.find)):
            return _no_such_group(request)
        try:
            return view(request, found[1], **parts)
        except NoSuchGroupError:
            return _no_such_group(request)
        except RefusalError as refusal:
            request.session.require_same_player()  # or they may just have been linked
            messages.error(request, str(refusal))
            return see_other(found[1].get_absolute_url())

    return wrapper


def _no_such_group(request: PlayerRequest) -> HttpResponse:
    message = _("This group has been deleted, or its code is mistyped.")
    way_on = (reverse("lobby"), _("Play a friend online"))
    return error_pages.show(request, 404, _("No such group"), message, way_on)


@group_view
def group(request: PlayerRequest, group: Group) -> HttpResponse:
    if request.method == "POST":
        return _join(request, group) if request.POST.get("do") == "join" else _wait(request, group)
    if request.path != group.get_absolute_url():
        return see_other(group.get_absolute_url())
    return _page(request, group)


def _page(request: PlayerRequest, group: Group, status: int = 200, **more: object) -> HttpResponse:
    members = list(group.members.all())
    panel = screens.panel(group, members, request.session)
    if panel.new_room:
        return see_other(panel.new_room.get_absolute_url())
    context = {
        "group": group,
        "panel": panel,
        "standings": screens.standings(group, members, request.session.player.id),
        "boards": screens.boards(group, members, []),
        "address": shareable_url(request, group.get_absolute_url()),
        "lobby": shareable_url(request, reverse("lobby")),
        "nickname": request.session.get("name", ""),
    }
    return page(request, "groups/group.html", context | more, status)


def _join(request: PlayerRequest, group: Group) -> HttpResponse:
    try:
        name = valid_or_refuse(NameForm(request.POST))["nickname"]
    except RefusalError as refusal:
        return _page(request, group, 422, **_refused_name(request, refusal))
    with saving(request) as player, locked(group.code) as group:
        membership.join(group, player, name)
        request.session["name"] = name  # for the next form
    return see_other(group.get_absolute_url())


def _wait(request: PlayerRequest, group: Group) -> HttpResponse:
    room = None
    with locked(group.code) as group:
        match request.POST.get("do"):
            case "find":
                request.session.player.require_room_for_a_game()
                room = pairing.find_opponent(_own(request, group), request.POST.get("last", ""))
            case "stop":
                pairing.stop_waiting(_own(request, group))
            case _:
                raise RefusalError(NO_SUCH_ACTION)
    return see_other((room or group).get_absolute_url())


@group_view
def rename(request: PlayerRequest, group: Group) -> HttpResponse:
    context = {"group": group, "nickname": _own(request, group).name}
    if request.method != "POST":
        return page(request, "groups/rename.html", context)
    try:
        name = valid_or_refuse(NameForm(request.POST))["nickname"]
    except RefusalError as refusal:
        return page(request, "groups/rename.html", context | _refused_name(request, refusal), 422)
    with saving(request), locked(group.code) as group:
        membership.rename(_own(request, group), name)
        request.session["name"] = name
    return see_other(group.get_absolute_url())


@group_view
def leave(request: PlayerRequest, group: Group) -> HttpResponse:
    if request.method != "POST":
        member = _own(request, group)
        context = {"group": group, "member": member, "cost": at_stake(member)}
        return page(request, "groups/leave.html", context)
    with locked(group.code) as group:
        if leaver := group.member(request.session.player.id):
            if request.POST.get("cost") != at_stake(leaver):
                return questions.ask_again(request)
            membership.remove(leaver)
    request.session.require_same_player()
    messages.success(request, _("You have left the group."))
    return see_other(reverse("lobby"))


def at_stake(member: Member) -> str:
    """What the question before removing a member says of them."""
    return f"{member.id} {member.half_points}"


def _own(request: PlayerRequest, group: Group) -> Member:
    if member := group.member(request.session.player.id):
        return member
    raise RefusalError(_("You are not in this group."))


def _refused_name(request: PlayerRequest, refusal: RefusalError) -> dict[str, object]:
    return {
        "notice": str(refusal),
        "nickname": request.POST.get("nickname", ""),
        "is_refused": True,
    }
