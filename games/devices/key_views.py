"""Making a recovery key, coming back with it, and withdrawing it."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from games.devices import keys, leaving, linking, screens
from games.devices.link_views import devices_page, linked, no_such_code
from games.online import codes
from games.online.code_lookup import follow_code, look_up
from games.players import questions
from games.players.models import Player, RecoveryKey
from games.players.saving import PlayerRequest, retry_on_conflict, saving
from games.web.links import reachable_link
from games.web.refusals import OLD_PAGE, RefusalError
from games.web.responses import page, see_other


@require_http_methods(["GET", "HEAD", "POST"])
@retry_on_conflict
def make(request: PlayerRequest) -> HttpResponse:
    """Only the answer to the post shows the key. Posting that again asks, and replaces nothing."""
    if request.method != "POST":
        if not (held := list(request.session.player.keys.all())):
            return see_other(reverse("devices"))
        context = {"keys": held, "cost": _replaced(request.session.player)}
        return page(request, "devices/replace_key.html", context)
    with saving(request) as player:
        if player.keys.exists() and request.POST.get("cost") != _replaced(player):
            return see_other(request.path)
        key = keys.make(player)
    address = reachable_link(request, reverse("key_link", args=[key]))
    return page(request, "devices/key.html", {"key": codes.grouped(key), "invitation": address})


@require_safe
@retry_on_conflict
def link(request: PlayerRequest, key: str) -> HttpResponse:
    return follow_code(request, key) or no_such_code(request, key)


@require_http_methods(["GET", "HEAD", "POST"])
@retry_on_conflict
def use(request: PlayerRequest) -> HttpResponse:
    """follow_code has left the key in a cookie, so that no page's address holds it."""
    typed, own = request.COOKIES.get(settings.KEY_COOKIE_NAME, ""), request.session.player
    if not typed:
        if request.method == "POST":
            messages.error(request, OLD_PAGE)
        return see_other(reverse("devices"))
    found = look_up(request, codes.readings(typed, codes.KEY_LENGTH), keys.find)
    if found is None:
        return no_such_code(request, typed)
    key = found[1]
    if key.belongs_to(own.id):
        if request.method == "POST":  # pressed again
            return linked(request)
        messages.success(request, _("That key works. It is for the games on this device."))
        return see_other(reverse("devices"))
    return _anothers_key(request, key)


def _anothers_key(request: PlayerRequest, key: RecoveryKey) -> HttpResponse:
    own = screens.holdings(request.session.player)
    leaves = leaving.can_be_left(request.session.player)
    cost = questions.fingerprint(request.session.player, key.id, leaves or [own.games, own.rooms])
    if request.method != "POST":
        theirs = screens.holdings(key.player)
        is_full = len(theirs.devices) >= linking.MOST_DEVICES
        context = {"theirs": theirs, "own": own, "leaves": leaves, "is_full": is_full, "cost": cost}
        return page(request, "devices/use_key.html", context)
    if request.POST.get("cost") != cost:
        messages.error(request, questions.ASK_AGAIN)
        return see_other(request.path)
    try:
        keys.sign_in(request, key, leaves=leaves)
    except RefusalError as refusal:
        return devices_page(request, 422, notice=str(refusal))
    return linked(request)


@require_http_methods(["GET", "HEAD", "POST"])
@retry_on_conflict
def withdraw(request: PlayerRequest, number: str) -> HttpResponse:
    key = {str(each.id): each for each in request.session.player.keys.all()}.get(number)
    if key is None:
        messages.error(request, _("That key is not among yours, or is withdrawn already."))
    elif request.method != "POST":
        return page(request, "devices/withdraw_key.html", {"keys": [key]})
    else:
        with saving(request) as player:
            player.keys.filter(id=key.id).delete()
        messages.success(request, _("That key is withdrawn."))
    return see_other(reverse("devices"))


def _replaced(player: Player) -> str:
    return questions.fingerprint(player, [key.id for key in player.keys.all()])
