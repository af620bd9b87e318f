"""The controls of whoever has started a group. Each that removes something asks first."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.groups import membership
from games.groups.models import Group
from games.groups.views import get_group_or_404, redirect_on_refusal
from games.players.saving import PlayerRequest, ask_again, retry_on_conflict
from games.web.http import render_page, require_get_or_post, see_other
from games.web.refusals import RefusalError

NOT_THE_OWNER = gettext_lazy("Only whoever runs this group can do that.")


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
    with membership.locked(group.code) as fresh:
        if fresh.owner_id != group.owner_id:
            raise RefusalError(NOT_THE_OWNER)
        yield fresh
