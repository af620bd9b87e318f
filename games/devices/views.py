"""Signing out, deleting everything, and the page that says what is kept."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from games.devices import leaving, screens
from games.players import questions
from games.players.models import Player
from games.players.saving import PlayerRequest, retry_on_conflict, saving
from games.players.session import ConflictError
from games.web.http import page, see_other, with_query


@require_http_methods(["GET", "HEAD", "POST"])
@retry_on_conflict
def sign_out(request: PlayerRequest, number: str) -> HttpResponse:
    devices = screens.labelled_devices(request.session.player)
    found = next((each for each in devices if str(each.device.id) == number), None)
    if found is None:
        gone = _("That device is not among yours, or is signed out already.")
        messages.error(request, gone if devices else _("This device is signed out."))
        return see_other(reverse("devices"))
    if not leaving.can_be_left(request.session.player):
        return see_other(with_query(reverse("delete_everything"), request.GET))
    is_this, is_last = found.device == request.session.device, len(devices) == 1
    cost = "only a key leads back" if is_last else ""
    if request.method != "POST":
        context = {"is_this": is_this, "is_last": is_last, "cost": cost, "back": _next(request)}
        return page(request, "devices/sign_out.html", context | found._asdict())
    if is_last and request.POST.get("cost") != cost:
        return questions.ask_again(request)
    with saving(request) as player:
        if screens.labelled_devices(player) != devices or not leaving.can_be_left(player):
            raise ConflictError
        leaving.sign_out(found.device)
    done = _("This device is signed out.") if is_this else _("That device is signed out.")
    messages.success(request, done)
    return see_other(_next(request))


@require_http_methods(["GET", "HEAD", "POST"])
@retry_on_conflict
def delete_everything(request: PlayerRequest) -> HttpResponse:
    if not request.session.has_player:
        messages.error(request, _("This device is signed out, so it has nothing to delete."))
        return see_other(reverse("devices"))
    if request.method != "POST":
        context = _at_stake(request.session.player) | {"back": _next(request)}
        return page(request, "devices/delete.html", context)
    with saving(request) as player:
        if request.POST.get("cost") != _at_stake(player)["cost"]:
            return questions.ask_again(request)
        leaving.delete_everything(player)
    messages.success(request, _("Everything is deleted."))
    return see_other(_next(request))


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    return page(request, "devices/privacy.html", {})


def _next(request: HttpRequest) -> str:
    """Back to the code or key that someone was about to use when they chose to sign out first."""
    path = request.GET.get("next", "")
    return path if path.startswith(reverse("history")) else reverse("devices")


def _at_stake(player: Player) -> dict[str, object]:
    held = screens.holdings(player)
    games = [download.games for download in held.downloads]
    cost = questions.fingerprint(player, games, held.games_to_lose, held.groups, bool(held.keys))
    return {"held": held, "cost": cost}
