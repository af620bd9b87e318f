"""Signing out, deleting everything, and the page that says what is kept."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.devices import removal
from games.devices.holdings import Holdings, holdings, labelled_devices
from games.players.models import Player
from games.players.saving import (
    PlayerRequest,
    ask_again,
    question_fingerprint,
    retry_on_conflict,
    saving,
)
from games.players.session import ConflictError
from games.web.http import render_page, require_get_or_post, see_other, with_query


@require_get_or_post
@retry_on_conflict
def sign_out(request: PlayerRequest, number: str) -> HttpResponse:
    devices = labelled_devices(request.session.player)
    found = next((each for each in devices if str(each.device.id) == number), None)
    if found is None:
        gone = _("That device is not among yours, or is signed out already.")
        messages.error(request, gone if devices else _("This device is signed out."))
        return see_other(reverse("devices"))
    if not removal.has_another_way_in(request.session.player):
        return see_other(with_query(reverse("delete_everything"), request.GET))
    is_this, is_last = found.device == request.session.device, len(devices) == 1
    cost = "only a key leads back" if is_last else ""
    if request.method != "POST":
        context = {"is_this": is_this, "is_last": is_last, "cost": cost, "back": _next(request)}
        return render_page(request, "devices/sign_out.html", context | found._asdict())
    if is_last and request.POST.get("cost") != cost:
        return ask_again(request)
    with saving(request) as player:
        if labelled_devices(player) != devices or not removal.has_another_way_in(player):
            raise ConflictError
        removal.sign_out(found.device)
    done = _("This device is signed out.") if is_this else _("That device is signed out.")
    messages.success(request, done)
    return see_other(_next(request))


@require_get_or_post
@retry_on_conflict
def delete_everything(request: PlayerRequest) -> HttpResponse:
    if not request.session.has_player:
        messages.error(request, _("This device is signed out, so it has nothing to delete."))
        return see_other(reverse("devices"))
    if request.method != "POST":
        held = holdings(player := request.session.player)
        context = {"held": held, "cost": _cost(player, held), "back": _next(request)}
        return render_page(request, "devices/delete.html", context)
    with saving(request) as player:
        if request.POST.get("cost") != _cost(player, holdings(player)):
            return ask_again(request)
        removal.delete_everything(player)
    messages.success(request, _("Everything is deleted."))
    return see_other(_next(request))


@require_safe
def privacy(request: PlayerRequest) -> HttpResponse:
    return render_page(request, "devices/privacy.html", {})


def _next(request: HttpRequest) -> str:
    """Where to go afterwards: back to a code or key that was about to be used, if any."""
    path = request.GET.get("next", "")
    return path if path.startswith(reverse("history")) else reverse("devices")


def _cost(player: Player, held: Holdings) -> str:
    games = [download.games for download in held.downloads]
    return question_fingerprint(player, games, held.games_to_lose, held.groups, bool(held.keys))
