"""Rooms in the database: finding, making, changing and expiring them."""

from collections.abc import Callable
from copy import copy
from datetime import UTC, datetime, timedelta

from django.db import transaction
from django.db.models import Q
from django.db.models.functions import Now
from django.utils import timezone

from games.core.board import Mark
from games.online import pair_scores
from games.online.models import (
    LIFETIME,
    LIFETIME_WITH_GAMES,
    FinishedGame,
    Handover,
    MovedSeat,
    Room,
    Usage,
)

LISTED_ROOMS = 100


class NoSuchRoomError(LookupError):
    pass


def create(seat: str, side: Mark) -> Room:
    delete_expired()
    return Room.objects.create(x_seat=seat) if side is Mark.X else Room.objects.create(o_seat=seat)


def find(code: str | None) -> Room:
    # Every request in a room asks this, and building the query cost more than running it.
    room = next(iter(Room.objects.raw("SELECT * FROM online_room WHERE code = %s", [code])), None)
    if room is None or room.has_expired:
        raise NoSuchRoomError
    return room


def change(room: Room, action: Callable[[Room], None]) -> Room:
    """Apply an action and store the result, unless someone else got there first.

    If so, the action is tried on what they left, where it may well refuse.
    """
    while True:
        changed = copy(room)
        action(changed)
        if changed.revision == room.revision or _store(room, changed):
            return changed
        room = find(room.code)


@transaction.atomic
def _store(before: Room, after: Room) -> bool:
    fields = {field.name: getattr(after, field.name) for field in Room._meta.concrete_fields}
    changes = {name: value for name, value in fields.items() if value != getattr(before, name)}
    unchanged = Room.objects.filter(code=before.code, revision=before.revision)
    if not unchanged.update(**changes, touched_at=Now()):
        return False
    if after.outcome and not before.outcome:
        FinishedGame.objects.create(
            room=after,
            moves=after.moves,
            resigned=after.resigned,
            x_seat=before.x_seat,  # leaving frees the seat in the same change
            o_seat=before.o_seat,
            finished_at=timezone.now(),
        )
    if before.free_mark and not after.free_mark:
        pair_scores.change_over(before, after)
    return True


def seated_in(seat: str) -> list[Room]:
    """The most recently used first."""
    return list(Room.objects.filter(_sat_in(seat)).exclude(_expired()).order_by("-touched_at"))


def seat_has_moved(room: Room, seat: str) -> bool:
    """Whether another device now sits where this one did."""
    if room.mark_of(seat):
        return False
    seated = [room.x_seat, room.o_seat]
    return MovedSeat.objects.filter(room=room, seat=seat, moved_to__in=seated).exists()


def of_player(seat: str) -> list[Room]:
    """Rooms that await the player's move come first, then the most recently used."""
    found = sorted(seated_in(seat), key=lambda room: not room.awaits(seat))
    return found[:LISTED_ROOMS] + [room for room in found[LISTED_ROOMS:] if room.awaits(seat)]


def awaiting(seat: str) -> list[Room]:
    return [room for room in of_player(seat) if room.awaits(seat)]


def finished_games(seat: str, after: float, limit: int | None) -> list[FinishedGame]:
    games = FinishedGame.objects.filter(
        _sat_in(seat),
        finished_at__gt=datetime.fromtimestamp(after, UTC),
        room__touched_at__gte=timezone.now() - LIFETIME_WITH_GAMES,
    )
    return list(games.order_by("-finished_at")[:limit])


def last_game(room: Room, seat: str) -> FinishedGame | None:
    return FinishedGame.objects.filter(_sat_in(seat), room=room).order_by("finished_at").last()


def changed_within(span: timedelta) -> dict[str, int]:
    """The revisions of the rooms touched that recently, by code."""
    return dict(Room.objects.filter(touched_at__gte=Now() - span).values_list("code", "revision"))


def delete_expired() -> None:
    Room.objects.filter(_expired()).delete()
    for model in (Usage, Handover):
        model.objects.filter(until__lt=timezone.now()).delete()


def _expired() -> Q:
    now = timezone.now()
    without_games = Q(has_finished_game=False, touched_at__lt=now - LIFETIME)
    return without_games | Q(touched_at__lt=now - LIFETIME_WITH_GAMES)


def _sat_in(seat: str) -> Q:
    return Q(x_seat=seat) | Q(o_seat=seat)
