"""What the views that take a code share: finding its room, and failing to."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from games.online import codes, rooms
from games.online.models import Room
from games.players import limits
from games.players.saving import PlayerRequest, View, retry_on_conflict
from games.web import error_pages

Found = TypeVar("Found")


def online_view(view: View) -> View:
    """Call `view` with the request, and then the id that a seat of this player holds."""

    @retry_on_conflict
    @wraps(view)
    def wrapper(request: PlayerRequest, **parts: str) -> HttpResponse:
        try:
            return view(request, request.session.player.id, **parts)
        except rooms.NoSuchRoomError:
            way_on = (reverse("lobby"), _("Create a new room"))
            return error_pages.show(request, 404, _("No such room"), no_such_room(), way_on)

    return wrapper


def look_up(request: HttpRequest, typed: str, find: Callable[[str], Found]) -> Found | None:
    """Each reading that `find` raises LookupError for counts as a wrong code."""
    for code in codes.readings(typed) or [""]:
        try:
            return find(code)
        except LookupError:
            limits.WRONG_CODES.spend(request)
    return None


def find_room(request: HttpRequest, seat: str, typed: str) -> Room:
    """An address that has tried too many codes finds only the rooms that it has a seat in."""
    room = look_up(request, typed, rooms.find)
    if room is None:
        raise rooms.NoSuchRoomError
    if not room.mark_of(seat):
        limits.WRONG_CODES.check(request)
    return room


def no_such_room() -> str:
    return _(
        "There is no room with that code. It may be mistyped, "
        "or the room was deleted after a long time without play."
    )
