"""Making a recovery key, coming back with it, and withdrawing it."""

from urllib.parse import unquote

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from games.devices import keys, leaving, linking, screens
from games.devices.link_views import linked, refuse_code
from games.online import codes
from games.online.code_lookup import follow_code, look_up, with_key
from games.players import questions
from games.players.models import Player, RecoveryKey
from games.players.saving import PlayerRequest, retry_on_conflict, saving
from games.web.http import delete_cookie, page, see_other
from games.web.links import shareable_url
from games.web.refusals import RefusalError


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
    address = shareable_url(request, reverse("key_link", args=[key]))
    return page(request, "devices/key.html", {"key": codes.grouped(key), "invitation": address})


@require_safe
@retry_on_conflict
def link(request: PlayerRequest, key: str) -> HttpResponse:
    response = follow_code(request, key) or with_key(reverse("wrong_key"), key)
    if response["Location"] == reverse("use_key"):
        response["Location"] += "?by=link"  # which the browser may remember, as the page will say
    return response


@require_safe
def wrong(request: PlayerRequest) -> HttpResponse:
    notice = _("There is no such key. Check its 20 signs. It may also be withdrawn or replaced.")
    typed = _carried(request)
    response = refuse_code(request, notice, typed) if typed else see_other(reverse("devices"))
    return delete_cookie(request, response, settings.KEY_COOKIE_NAME)


@require_http_methods(["GET", "HEAD", "POST"])
@retry_on_conflict
def use(request: PlayerRequest) -> HttpResponse:
    """Once it has asked, only its form holds the key. So Back finds nothing for the next person."""
    typed = request.POST.get("key", "") if request.method == "POST" else _carried(request)
    if not typed:
        return see_other(reverse("devices"))
    if not (found := look_up(request, codes.readings(typed, codes.KEY_LENGTH), keys.find)):
        return with_key(reverse("wrong_key"), typed)
    if request.method == "POST":
        return _sign_in(request, *found)
    code, key = found
    if key.belongs_to(request.session.player.id):
        messages.success(request, _("That key works. It is for the games on this device."))
        response = see_other(reverse("devices"))
    else:
        response = page(request, "devices/use_key.html", _preview(request, key) | {"key": code})
    return delete_cookie(request, response, settings.KEY_COOKIE_NAME)


def _sign_in(request: PlayerRequest, code: str, key: RecoveryKey) -> HttpResponse:
    successor = keys.successor(request, code)
    if successor.has_player:  # the first reply was lost, and with it the new token
        request.session, successor.modified = successor, True
        list(messages.get_messages(request))  # so it is not "signed out"
    if key.belongs_to(request.session.player.id):  # pressed again
        return linked(request)
    if "sign-out" in request.POST and request.session.has_player:
        back = {"next": request.path}
        return with_key(reverse("sign_out", args=[request.session.device.id], query=back), code)
    preview = _preview(request, key)
    if request.POST.get("cost") != preview["cost"]:
        messages.error(request, questions.ASK_AGAIN)
        return with_key(request.path, code)
    try:
        keys.sign_in(request, key, successor if preview["leaves"] else None)
    except RefusalError as refusal:
        messages.error(request, str(refusal))
        return see_other(reverse("devices"))
    return linked(request)


def _preview(request: PlayerRequest, key: RecoveryKey) -> dict[str, object]:
    player = request.session.player
    own, theirs = screens.holdings(player), screens.holdings(key.player)
    leaves, is_full = leaving.can_be_left(player), len(theirs.devices) >= linking.MOST_DEVICES
    cost = questions.fingerprint(player, leaves or [own.games, own.rooms], is_full)
    return {"theirs": theirs, "own": own, "leaves": leaves, "is_full": is_full, "cost": cost}


def _carried(request: PlayerRequest) -> str:
    return unquote(request.COOKIES.get(settings.KEY_COOKIE_NAME, "")[:1200])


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
