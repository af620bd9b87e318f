"""Moving to another device: one gets a code, and the other brings the games over with it."""

from dataclasses import replace
from functools import wraps

from django.contrib import messages
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games.local import session
from games.online import codes, limits
from games.online.models import Handover
from games.online.view_helpers import View, online_view
from games.transfer import handovers, merging
from games.web import error_pages
from games.web.htmx import HtmxRequest
from games.web.links import reachable_link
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
        limits.NEW_ROOMS.spend(request)
        visitor = session.visitor_of(request).with_final_result()
        offered = handovers.offer(seat, visitor)
        session.keep(request, visitor)
        return see_other(offered.get_absolute_url())
    if "code" not in request.GET:
        handovers.delete_expired()
        return page(request, "transfer/start.html", {})
    handover = _find(request, request.GET["code"])
    return (
        see_other(handover.get_absolute_url())
        if handover
        else _no_such_code(request, request.GET["code"])
    )


@require_http_methods(["GET", "HEAD", "POST"])
@online_view
@_says_when_unavailable
def pending(request: HttpRequest, seat: str, code: str) -> HttpResponse:
    handover = _find(request, code)
    if handover is None:
        return _no_such_code(request)
    if handover.seat == seat:
        context = {
            "handover": handover,
            "invitation": reachable_link(request, handover.get_absolute_url()),
        }
        return page(request, "transfer/code.html", context)
    here, there = session.visitor_of(request), handovers.sender(handover)
    merged, cleared_at = merging.merge(here, there), here.record.cleared_at
    changes = merging.changes(here, there)
    if request.method != "POST":
        online = handovers.games_to_copy(handover.seat, seat, there.record.cleared_at, cleared_at)
        context = {
            "games": changes.arriving + changes.advancing + len(online),
            "dropped": changes.going + changes.left_behind,
            "seats": len(handovers.rooms_to_pass(handover.seat, seat)),
        }
        return page(request, "transfer/preview.html", context)
    if not handovers.take(handover, seat, cleared_at):
        return _no_such_code(request)
    session.keep(request, replace(merged, record=replace(merged.record, cleared_at=0)))
    messages.success(request, _("Your games have arrived."))
    return see_other(reverse("history"))


def _find(request: HttpRequest, typed: str) -> Handover | None:
    limits.WRONG_CODES.check(request)
    handover = handovers.find(codes.parse(typed))
    if handover is None:
        limits.WRONG_CODES.spend(request)
    return handover


def _no_such_code(request: HttpRequest, typed: str = "") -> HttpResponse:
    notice = _(
        "That code is mistyped, already used, or older than 15 minutes. "
        "No game is lost: if yours have not arrived, get a new code."
    )
    return page(request, "transfer/start.html", {"notice": notice, "typed": typed}, status=404)
