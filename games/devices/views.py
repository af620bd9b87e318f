"""Signing out, deleting everything, and the page that says what is kept."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from games.devices import leaving, screens
from games.online import codes
from games.players import questions
from games.players.models import Player
from games.players.saving import PlayerRequest, retry_on_conflict, saving
from games.players.session import ConflictError
from games.web.responses import page, see_other


@require_http_methods(["GET", "HEAD", "POST"])
@retry_on_conflict
def sign_out(request: PlayerRequest, number: str) -> HttpResponse:
    labelled = screens.labelled_devices(request.session.player)
    devices = {str(each.device.id): each for each in labelled}
    if number not in devices:
        gone = _("That device is not among yours, or is signed out already.")
        messages.error(request, gone if devices else _("This device is signed out."))
        return see_other(reverse("devices"))
    if len(devices) == 1:
        return see_other(_with_code(request, "delete_everything"))
    device, label = devices[number]
    is_this = device == request.session.device
    if request.method != "POST":
        context = {
            "device": device,
            "label": label,
            "is_this": is_this,
            "back": _with_code(request, "devices"),
        }
        return page(request, "devices/sign_out.html", context)
    with saving(request) as player:
        if screens.labelled_devices(player) != labelled:  # it may now be the last
            raise ConflictError
        leaving.sign_out(device)
    done = _("This device is signed out.") if is_this else _("That device is signed out.")
    messages.success(request, done)
    return see_other(_with_code(request, "devices"))


@require_http_methods(["GET", "HEAD", "POST"])
@retry_on_conflict
def delete_everything(request: PlayerRequest) -> HttpResponse:
    if not request.session.has_player:
        messages.error(request, _("This device is signed out, so it has nothing to delete."))
        return see_other(reverse("devices"))
    if request.method != "POST":
        held = screens.holdings(request.session.player)
        context = {
            "held": held,
            "cost": _cost(request.session.player, held),
            "back": _with_code(request, "devices"),
        }
        return page(request, "devices/delete.html", context)
    with saving(request) as player:
        if request.POST.get("cost") != _cost(player, screens.holdings(player)):
            messages.error(request, questions.ASK_AGAIN)
            return see_other(_with_code(request, "delete_everything"))
        leaving.delete_everything(player)
    messages.success(request, _("Everything is deleted."))
    return see_other(_with_code(request, "devices"))


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    return page(request, "devices/privacy.html", {})


def _with_code(request: HttpRequest, route: str) -> str:
    """Keeps the code that someone was about to use when they chose to sign out first."""
    return reverse(route, query={"code": codes.readings(request.GET.get("code", ""))[:1]})


def _cost(player: Player, held: screens.Holdings) -> str:
    return questions.fingerprint(
        player, [each.games for each in held.downloads], held.games_to_lose
    )
