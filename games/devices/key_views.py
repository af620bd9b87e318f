"""Making a recovery key, coming back with it, and withdrawing it."""

from typing import TypedDict
from urllib.parse import unquote

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.devices import keys, linking, removal
from games.devices.holdings import Holdings, holdings
from games.devices.views import linked, refuse_code
from games.online import codes
from games.online.codes import look_up, redirect_to_code, redirect_with_key
from games.players.models import Player, RecoveryKey
from games.players.saving import (
    ASK_AGAIN,
    PlayerRequest,
    question_fingerprint,
    retry_on_conflict,
    saving,
)
from games.web.http import delete_cookie, render_page, require_get_or_post, see_other
from games.web.links import shareable_url
from games.web.refusals import RefusalError


class KeyPreview(TypedDict):
    theirs: Holdings
    own: Holdings
    leaves: bool  # this browser leaves its player, who has another way in, and brings nothing along
    is_full: bool  # the key's player has all the devices allowed, so one will be signed out
    cost: str


@require_get_or_post
@retry_on_conflict
def make(request: PlayerRequest) -> HttpResponse:
    """Make a key and show it, once. If the player has one already, ask first."""
    if request.method != "POST":
        if not (held := list(request.session.player.keys.all())):
            return see_other(reverse("devices"))
        context = {"keys": held, "cost": _replaced(request.session.player)}
        return render_page(request, "devices/replace_key.html", context)
    with saving(request) as player:
        if player.keys.exists() and request.POST.get("cost") != _replaced(player):
            return see_other(request.path)
        key = keys.make(player)
    address = shareable_url(request, reverse("key_link", args=[key]))
    return render_page(request, "devices/key.html", {"key": codes.grouped(key), "address": address})


@require_safe
@retry_on_conflict
def link(request: PlayerRequest, key: str) -> HttpResponse:
    """Take the key out of its link's address, and redirect to `use`."""
    response = redirect_to_code(request, key) or redirect_with_key(reverse("wrong_key"), key)
    if response["Location"] == reverse("use_key"):
        response["Location"] += "?by=link"  # the page then warns that browsers remember links
    return response


@require_safe
def wrong(request: PlayerRequest) -> HttpResponse:
    """Say that there is no such key, and give back what was typed."""
    notice = _("There is no such key. Check its 20 signs. It may also be withdrawn or replaced.")
    typed = _carried(request)
    response = refuse_code(request, notice, typed) if typed else see_other(reverse("devices"))
    return delete_cookie(request, response, settings.KEY_COOKIE_NAME)


@require_get_or_post
@retry_on_conflict
def use(request: PlayerRequest) -> HttpResponse:
    """Ask whether to sign in with a key, and then do so.

    The key arrives in a cookie, and from then on only the form holds it. So Back finds nothing for
    the next person at a shared computer.
    """
    typed = request.POST.get("key", "") if request.method == "POST" else _carried(request)
    if not typed:
        return see_other(reverse("devices"))
    if not (found := look_up(request, codes.candidates(typed, codes.KEY_LENGTH), keys.find)):
        return redirect_with_key(reverse("wrong_key"), typed)
    if request.method == "POST":
        return _sign_in(request, *found)
    code, key = found
    if key.belongs_to(request.session.player.id):
        messages.success(request, _("That key works. It is for the games on this device."))
        response = see_other(reverse("devices"))
    else:
        response = render_page(
            request, "devices/use_key.html", {**_preview(request, key), "key": code}
        )
    return delete_cookie(request, response, settings.KEY_COOKIE_NAME)


def _sign_in(request: PlayerRequest, code: str, key: RecoveryKey) -> HttpResponse:
    successor = keys.successor(request, code)
    if successor.has_player:  # the first reply was lost, and with it the new token
        request.session, successor.modified = successor, True
        list(messages.get_messages(request))  # drops the notice that it was signed out
    if key.belongs_to(request.session.player.id):  # pressed again
        return linked(request)
    if "sign-out" in request.POST and request.session.has_player:
        back = {"next": request.path}
        return redirect_with_key(
            reverse("sign_out", args=[request.session.device.id], query=back), code
        )
    preview = _preview(request, key)
    if request.POST.get("cost") != preview["cost"]:
        messages.error(request, ASK_AGAIN)
        return redirect_with_key(request.path, code)
    try:
        keys.sign_in(request, key, successor if preview["leaves"] else None)
    except RefusalError as refusal:
        messages.error(request, str(refusal))
        return see_other(reverse("devices"))
    return linked(request)


def _preview(request: PlayerRequest, key: RecoveryKey) -> KeyPreview:
    player = request.session.player
    own, theirs = holdings(player), holdings(key.player)
    leaves = removal.has_another_way_in(player)
    is_full = len(theirs.devices) >= linking.MAX_DEVICES
    cost = question_fingerprint(player, leaves or [own.games, own.rooms], is_full)
    return KeyPreview(theirs=theirs, own=own, leaves=leaves, is_full=is_full, cost=cost)


def _carried(request: PlayerRequest) -> str:
    return unquote(request.COOKIES.get(settings.KEY_COOKIE_NAME, "")[:1200])


@require_get_or_post
@retry_on_conflict
def withdraw(request: PlayerRequest, number: str) -> HttpResponse:
    key = {str(each.id): each for each in request.session.player.keys.all()}.get(number)
    if key is None:
        messages.error(request, _("That key is not among yours, or is withdrawn already."))
    elif request.method != "POST":
        return render_page(request, "devices/withdraw_key.html", {"keys": [key]})
    else:
        with saving(request) as player:
            player.keys.filter(id=key.id).delete()
        messages.success(request, _("That key is withdrawn."))
    return see_other(reverse("devices"))


def _replaced(player: Player) -> str:
    return question_fingerprint(player, [key.id for key in player.keys.all()])
