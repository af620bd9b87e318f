"""The controls of whoever has started a group. Each that removes something asks first."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from games.groups import membership
from games.groups.models import Group
from games.groups.views import at_stake, group_view
from games.players import questions
from games.players.saving import PlayerRequest
from games.web.http import page, see_other
from games.web.refusals import RefusalError


@group_view
def manage(request: PlayerRequest, group: Group) -> HttpResponse:
    if request.method != "POST":
        return _show(request, group, "manage", members=group.members.all())
    with _as_owner(request, group) as group:
        group.is_closed = request.POST.get("do") == "close"
        group.save()
    return see_other(request.path)


@group_view
def remove(request: PlayerRequest, group: Group, number: int) -> HttpResponse:
    back = see_other(reverse("group_manage", args=[group.code]))
    if request.method != "POST":
        if member := group.members.filter(id=number).first():
            return _show(request, group, "remove", member=member, cost=at_stake(member))
        return back
    with _as_owner(request, group) as group:
        if member := group.members.filter(id=number).first():
            if request.POST.get("cost") != at_stake(member):
                return questions.ask_again(request)
            membership.remove(member)
    return back


@group_view
def clear(request: PlayerRequest, group: Group) -> HttpResponse:
    if request.method != "POST":
        return _show(request, group, "clear")
    with _as_owner(request, group) as group:
        group.members.update(games=0, half_points=0)
    messages.success(request, _("The standings are cleared."))
    return see_other(group.get_absolute_url())


@group_view
def delete(request: PlayerRequest, group: Group) -> HttpResponse:
    if request.method != "POST":
        return _show(request, group, "delete")
    with _as_owner(request, group) as group:
        membership.delete(group)
    messages.success(request, _("The group is deleted."))
    return see_other(reverse("lobby"))


def _show(request: PlayerRequest, group: Group, name: str, **context: object) -> HttpResponse:
    _require_owner(request, group)
    return page(request, f"groups/{name}.html", {"group": group, **context})


@contextmanager
def _as_owner(request: PlayerRequest, group: Group) -> Iterator[Group]:
    with membership.locked(group.code) as group:
        _require_owner(request, group)
        yield group


def _require_owner(request: PlayerRequest, group: Group) -> None:
    if group.owner_id != request.session.player.id:
        raise RefusalError(_("Only whoever runs this group can do that."))
