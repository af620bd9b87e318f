"""Moving to another device: one gets a code, and the other brings the games over with it."""

from dataclasses import replace
from functools import wraps

from django.contrib import messages
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRefresh

from games.local import session
from games.local.table import Table
from games.online import limits
from games.online.models import Handover, Room
from games.online.view_helpers import View, look_up, online_view
from games.transfer import forms, handovers, merging, online_games, seats
from games.web import error_pages
from games.web.htmx import HtmxRequest
from games.web.links import reachable_link
from games.web.refusals import RefusalError
from games.web.responses import page, see_other


def _says_when_unavailable(view: View) -> View:
    @wraps(view)
    def wrapper(request: HtmxRequest, seat: str, **parts: str) -> HttpResponse:
        try:
            return view(request, seat, **parts)
        except DatabaseError:
            message = _(
                "The server cannot hold games just now. Nothing is lost; try again shortly."
            )
            way_on = (reverse("history"), _("Back to the history"))
            return error_pages.show(request, 503, _("Moving is unavailable"), message, way_on)

    return wrapper


@require_http_methods(["GET", "HEAD", "POST"])
@online_view
@_says_when_unavailable
def start(request: HttpRequest, seat: str) -> HttpResponse:
    if request.method == "POST":
        limits.NEW_CODES.spend(request)
        visitor = session.visitor_of(request).with_each_table(Table.with_final_result)
        offered = handovers.offer(seat, visitor)
        session.keep(request, visitor)
        return see_other(offered.get_absolute_url())
    if "code" not in request.GET:
        Handover.objects.exists()  # fails now, rather than after the player has pressed
        return page(request, "transfer/start.html", {"for_seat": request.GET.get("for") == "seat"})
    typed = request.GET["code"]
    handover = _find(request, seat, typed)
    return see_other(handover.get_absolute_url()) if handover else _no_good(request, None, typed)


@require_http_methods(["GET", "HEAD", "POST"])
@online_view
@_says_when_unavailable
def pending(request: HtmxRequest, seat: str, code: str) -> HttpResponse:
    """One address for both devices: the old one shows the code, and the new one uses it."""
    handover = _find(request, seat, code)
    is_own = handover and handover.seat == seat and not handover.is_withdrawn
    if request.htmx and request.method == "GET":  # the code's page asks whether it is still true
        is_waiting = handover and is_own and not handover.taken_by
        return HttpResponse(status=204) if is_waiting else HttpResponseClientRefresh()
    if handover and is_own:
        return _show_code(request, handover)
    if handover and handovers.is_good_for(handover, seat):
        return _bring(request, seat, handover)
    return _no_good(request, handover)


def _show_code(request: HttpRequest, handover: Handover) -> HttpResponse:
    if handover.taken_by:
        seats_left = Room.objects.of_seat(handover.seat).count()
        return page(request, "transfer/fetched.html", {"seats": seats_left})
    link = reachable_link(request, handover.get_absolute_url())
    return page(request, "transfer/code.html", {"handover": handover, "invitation": link})


def _bring(request: HttpRequest, seat: str, handover: Handover) -> HttpResponse:
    here, there = session.visitor_of(request), handovers.sender(handover)
    cleared_at, merged = here.cleared_at, merging.merge(here, there)
    by_variant = merging.changes(here, there, merged)
    changes = merging.total(by_variant.values())
    merged = merged.with_each_table(_hiding_no_online_game)
    passing = 0 if handover.taken_by else len(seats.rooms_to_pass(handover.seat, seat))

    if request.method == "POST":
        try:
            forms.require_agreement(request.POST, changes.going)
        except RefusalError as refusal:
            messages.error(request, str(refusal))
            return see_other(request.path)
        if not handovers.take(handover.code, seat, cleared_at):
            return _no_good(request, _find(request, seat, handover.code))
        session.keep(request, merged)
        arrived = _("Your games have arrived.")
        rooms = _("Your rooms are under “Online”.")
        messages.success(request, f"{arrived} {rooms}" if passing else arrived)
        return see_other(reverse("history"))
    if handover.taken_by and merged == here:
        return page(request, "transfer/arrived.html", {})

    online = online_games.missing(handover.seat, there.cleared_at, seat, cleared_at)
    context = {
        "changes": changes._replace(arriving=changes.arriving + len(online)),
        "seats": passing,
        "progress": merged.progress != here.progress,
        "full": [variant for variant, each in by_variant.items() if each.going or each.left_behind],
        "going_finished": changes.going - changes.going_unfinished,
    }
    return page(request, "transfer/preview.html", context)


def _hiding_no_online_game(table: Table) -> Table:
    """See online_games.forget_cleared."""
    return replace(table, record=replace(table.record, cleared_at=0))


def _find(request: HttpRequest, seat: str, typed: str) -> Handover | None:
    """An address that has tried too many codes finds only those that it has made or used."""
    handover = look_up(request, typed, handovers.find)
    if handover and seat not in (handover.seat, handover.taken_by):
        limits.WRONG_CODES.check(request)
    return handover


def _no_good(request: HttpRequest, handover: Handover | None, typed: str = "") -> HttpResponse:
    if handover is None:
        notice = _(
            "That code is mistyped, or older than 15 minutes. "
            "You can get a new one on the device that has your games."
        )
    elif handover.is_withdrawn:
        notice = _("That code was withdrawn, by clearing the history or by getting a newer one.")
    else:
        notice = _(
            "That code has been used on another device. "
            "You can get a new one on any device that has your games."
        )
    return page(request, "transfer/start.html", {"notice": notice, "typed": typed}, status=404)
