"""Your devices: linking another by a code, signing out, and deleting everything."""

import math

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.devices import linking, removal
from games.devices.holdings import Holdings, holdings, labelled_devices
from games.devices.models import CODE_LIFETIME, LinkCode
from games.live.models import checksum
from games.live.topics import ReloadError, Topic, TopicKind
from games.online import codes
from games.online.codes import look_up, redirect_to_code
from games.players import limits
from games.players.models import Player
from games.players.saving import (
    PlayerRequest,
    ask_again,
    question_fingerprint,
    retry_on_conflict,
    saving,
)
from games.players.session import ConflictError
from games.web.http import delete_cookie, render_page, require_get_or_post, see_other, set_cookie
from games.web.links import shareable_url
from games.web.refusals import RefusalError


@require_get_or_post
@retry_on_conflict
def overview(request: PlayerRequest) -> HttpResponse:
    """List the player's devices, create a code, or follow one that was typed."""
    if (typed := (request.POST or request.GET).get("code")) is not None:
        return redirect_to_code(request, typed) or _no_such_code(request, typed)
    if request.method == "POST":
        return _get_a_code(request)
    room = codes.candidates(request.GET.get("room", ""))[:1]
    response = _render_overview(request, from_a_room=bool(room))
    if room:  # in a cookie, as a scanned QR code opens another tab
        set_cookie(response, settings.ROOM_COOKIE_NAME, room[0], 2 * CODE_LIFETIME)
    return response


@require_get_or_post
@retry_on_conflict
def link(request: PlayerRequest, code: str) -> HttpResponse:
    """A code's own page: the device that made it shows it (?show), and another is asked to link."""
    _code, found = look_up(request, codes.candidates(code), linking.find) or ("", None)
    if found is None:
        return _no_such_code(request)
    try:
        is_own = found.belongs_to(request.session.player.id)
        return _own_code(request, found) if is_own else _anothers_code(request, found)
    except RefusalError as refusal:
        return _render_overview(request, 404, notice=str(refusal))


def _render_overview(
    request: PlayerRequest,
    status: int = 200,
    notice: str = "",
    typed: str = "",
    from_a_room: bool = False,
) -> HttpResponse:
    player = request.session.player
    context = {
        "devices": labelled_devices(player),
        "keys": player.keys.all(),
        "can_sign_out": removal.has_another_way_in(player),
        "typed": typed,
        "from_a_room": from_a_room,
    }
    return render_page(request, "devices/devices.html", context, status, notice)


def linked(request: PlayerRequest) -> HttpResponse:
    """Say that this device is linked, and lead to History or back to the room."""
    messages.success(request, _("This device is linked."))
    room = codes.candidates(request.COOKIES.get(settings.ROOM_COOKIE_NAME, "")[: codes.LENGTH])
    response = see_other(reverse("room", args=room) if room else reverse("history"))
    return delete_cookie(request, response, settings.ROOM_COOKIE_NAME)


def refuse_code(request: PlayerRequest, notice: str, typed: str) -> HttpResponse:
    from_a_room = settings.ROOM_COOKIE_NAME in request.COOKIES
    return _render_overview(request, 404, notice=notice, typed=typed, from_a_room=from_a_room)


def _own_code(request: PlayerRequest, code: LinkCode) -> HttpResponse:
    if request.method == "POST":  # pressed again
        return linked(request)
    if code.is_used or "show" not in request.GET:
        return render_page(request, "devices/linked.html", {"code": code})
    if code.refusal_reason:
        raise RefusalError(code.refusal_reason)
    address = shareable_url(request, code.get_absolute_url())
    seconds = math.ceil((code.until - timezone.now()).total_seconds())
    shown = {"code": code, "address": address, "seconds": str(seconds)}
    return render_page(request, "devices/code.html", shown | {"topic": _code_topic(code)})


def _anothers_code(request: PlayerRequest, code: LinkCode) -> HttpResponse:
    if request.method == "POST":
        linking.link(request, code)
        return linked(request)
    theirs, own = map(holdings, [linking.offered_by(code), request.session.player])
    return render_page(request, "devices/preview.html", {"theirs": theirs, "own": own})


def _get_a_code(request: PlayerRequest) -> HttpResponse:
    limits.NEW_CODES.check(request)
    try:
        with saving(request):
            limits.NEW_CODES.spend(request)
            code = linking.create_code(request.session.device)
    except RefusalError as refusal:
        return _render_overview(request, 422, notice=str(refusal))
    return see_other(f"{code.get_absolute_url()}?show")


def _no_such_code(request: PlayerRequest, typed: str = "") -> HttpResponse:
    notice = _("There is no such code. It may be mistyped, or have expired a while ago.")
    return refuse_code(request, notice, typed)


def _code_topic(code: LinkCode) -> Topic:
    """The page that shows a code reloads when that is used or withdrawn, or its player linked."""
    channel = checksum(code.made_by.player_id) if code.made_by and not code.refusal_reason else ""
    return Topic("code", channel, code.code, channel)


def _current_versions(topics: set[Topic]) -> dict[Topic, str]:
    codes = LinkCode.objects.select_related("made_by").filter(code__in={t.key for t in topics})
    return {topic: topic.version for topic in map(_code_topic, codes)}


def _render_update(request: PlayerRequest, shown: Topic) -> None:
    if shown not in _current_versions({shown}):
        raise ReloadError


CODE_TOPIC = TopicKind(_current_versions, _render_update)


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
        return see_other(reverse("delete_everything", query=request.GET))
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
