"""A group's page, what its members do there, and the controls of whoever runs it.

All of it is plain forms. A control that removes something asks first.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import wraps

from django.contrib import messages
from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.board.forms import NO_SUCH_ACTION
from games.groups import membership, pairing
from games.groups.membership import NoSuchGroupError, locked
from games.groups.models import Group, Member
from games.groups.parts import boards, panel, standings
from games.online import codes
from games.online.forms import MemberNameForm
from games.players.saving import PlayerRequest, ask_again, report_refusal, retry_on_conflict, saving
from games.web.http import View, render_page, require_get_or_post, see_other
from games.web.links import shareable_url
from games.web.refusals import RefusalError, valid_or_refuse

NOT_THE_OWNER = gettext_lazy("Only whoever runs this group can do that.")


def get_group_or_404(request: PlayerRequest, code: str) -> Group:
    if not (found := codes.look_up(request, codes.candidates(code), membership.find)):
        raise NoSuchGroupError
    return found[1]


def redirect_on_refusal(view: View) -> View:
    """Turn a RefusalError into a message on the group's page."""

    @wraps(view)
    def wrapper(request: PlayerRequest, code: str, **kwargs: int) -> HttpResponse:
        try:
            return view(request, code, **kwargs)
        except RefusalError as refusal:
            report_refusal(request, refusal)
            return see_other(reverse("group", args=[code]))

    return wrapper


@require_get_or_post
@retry_on_conflict
@redirect_on_refusal
def group(request: PlayerRequest, code: str) -> HttpResponse:
    group = get_group_or_404(request, code)
    if request.method == "POST":
        return _join(request, group) if request.POST.get("do") == "join" else _wait(request, group)
    return _render(request, group) if code == group.code else see_other(group.get_absolute_url())


def _render(request: PlayerRequest, group: Group, refusal: str = "") -> HttpResponse:
    """Render the group's page, or with a `refusal` also the name that was refused."""
    members, typed = list(group.members.all()), request.POST.get("nickname", "")
    own = panel(group, members, request.session)
    if own.new_room:
        return see_other(own.new_room.get_absolute_url())
    context = {
        "group": group,
        "panel": own,
        "standings": standings(group, members, request.session.player.id),
        "boards": boards(group, members, []),
        "address": shareable_url(request, group.get_absolute_url()),
        "lobby": shareable_url(request, reverse("lobby")),
        "nickname": typed if refusal else request.session.get("name", ""),
        "is_refused": bool(refusal),
    }
    return render_page(request, "groups/group.html", context, 422 if refusal else 200, refusal)


def _join(request: PlayerRequest, group: Group) -> HttpResponse:
    try:
        name = valid_or_refuse(MemberNameForm(request.POST))["nickname"]
    except RefusalError as refusal:
        return _render(request, group, refusal=str(refusal))
    with saving(request, {"name": name}) as player, locked(group.code) as group:
        membership.join(group, player, name)
    return see_other(group.get_absolute_url())


def _wait(request: PlayerRequest, group: Group) -> HttpResponse:
    """Begin or stop waiting for an opponent."""
    room = None
    with locked(group.code) as group:
        match request.POST.get("do"):
            case "find":
                request.session.player.check_game_limit()
                room = pairing.find_opponent(_member(request, group), request.POST.get("last", ""))
            case "stop":
                pairing.stop_waiting(_member(request, group))
            case _:
                raise RefusalError(NO_SUCH_ACTION)
    return see_other((room or group).get_absolute_url())


@require_get_or_post
@retry_on_conflict
@redirect_on_refusal
def rename(request: PlayerRequest, code: str) -> HttpResponse:
    group = get_group_or_404(request, code)
    context = {"group": group, "nickname": _member(request, group).name}
    if request.method != "POST":
        return render_page(request, "groups/rename.html", context)
    try:
        name = valid_or_refuse(MemberNameForm(request.POST))["nickname"]
    except RefusalError as refusal:
        context |= {"nickname": request.POST.get("nickname", ""), "is_refused": True}
        return render_page(request, "groups/rename.html", context, 422, str(refusal))
    with saving(request, {"name": name}), locked(group.code) as group:
        membership.rename(_member(request, group), name)
    return see_other(group.get_absolute_url())


@require_get_or_post
@retry_on_conflict
@redirect_on_refusal
def leave(request: PlayerRequest, code: str) -> HttpResponse:
    group = get_group_or_404(request, code)
    if request.method != "POST":
        member = _member(request, group)
        context = {"group": group, "member": member, "cost": member.fingerprint}
        return render_page(request, "groups/leave.html", context)
    with locked(group.code) as group:
        if leaver := group.member(request.session.player.id):
            if request.POST.get("cost") != leaver.fingerprint:
                return ask_again(request)
            membership.remove(leaver)
    # If the player has just been linked, the membership has moved, and the view must run again.
    request.session.require_same_player()
    messages.success(request, _("You have left the group."))
    return see_other(reverse("lobby"))


def _member(request: PlayerRequest, group: Group) -> Member:
    if member := group.member(request.session.player.id):
        return member
    raise RefusalError(_("You are not in this group."))


@require_get_or_post
@retry_on_conflict
@redirect_on_refusal
def manage(request: PlayerRequest, code: str) -> HttpResponse:
    group = _get_own_group(request, code)
    if request.method != "POST":
        context = {"group": group, "members": group.members.all()}
        return render_page(request, "groups/manage.html", context)
    with _locked_by_owner(group) as group:
        group.is_closed = request.POST.get("do") == "close"
        group.save()
    return see_other(request.path)


@require_get_or_post
@retry_on_conflict
@redirect_on_refusal
def remove(request: PlayerRequest, code: str, number: int) -> HttpResponse:
    group = _get_own_group(request, code)
    if request.method == "POST":
        with _locked_by_owner(group) as group:
            if member := group.members.filter(id=number).first():
                if request.POST.get("cost") != member.fingerprint:
                    return ask_again(request)
                membership.remove(member)
    elif member := group.members.filter(id=number).first():
        context = {"group": group, "member": member, "cost": member.fingerprint}
        return render_page(request, "groups/remove.html", context)
    return see_other(reverse("group_manage", args=[group.code]))


@require_get_or_post
@retry_on_conflict
@redirect_on_refusal
def clear(request: PlayerRequest, code: str) -> HttpResponse:
    group = _get_own_group(request, code)
    if request.method != "POST":
        return render_page(request, "groups/clear.html", {"group": group})
    with _locked_by_owner(group) as group:
        group.members.update(games=0, half_points=0)
    messages.success(request, _("The standings are cleared."))
    return see_other(group.get_absolute_url())


@require_get_or_post
@retry_on_conflict
@redirect_on_refusal
def delete(request: PlayerRequest, code: str) -> HttpResponse:
    group = _get_own_group(request, code)
    if request.method != "POST":
        return render_page(request, "groups/delete.html", {"group": group})
    with _locked_by_owner(group) as group:
        membership.delete(group)
    messages.success(request, _("The group is deleted."))
    return see_other(reverse("lobby"))


def _get_own_group(request: PlayerRequest, code: str) -> Group:
    group = get_group_or_404(request, code)
    if group.owner_id != request.session.player.id:
        raise RefusalError(NOT_THE_OWNER)
    return group


@contextmanager
def _locked_by_owner(group: Group) -> Iterator[Group]:
    """Lock it and read it afresh, unless it has passed to another owner meanwhile."""
    with locked(group.code) as fresh:
        if fresh.owner_id != group.owner_id:
            raise RefusalError(NOT_THE_OWNER)
        yield fresh
