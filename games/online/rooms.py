"""Finding and changing a room in the database."""

from collections.abc import Callable
from copy import copy

from django.db import transaction
from django.db.models.functions import Now
from django.utils import timezone

from games.board.variant import AnyVariant
from games.core.board import Mark
from games.online import pair_scores
from games.online.models import FinishedGame, MovedSeat, Room

LISTED_ROOMS = 100


class NoSuchRoomError(LookupError):
    pass


def open_room(variant: AnyVariant, seat: str, side: Mark, name: str) -> Room:
    seated = {f"{side.lower()}_seat": seat, f"{side.lower()}_name": name}
    return Room.objects.create(variant_name=variant.name, **seated)


def find(code: str) -> Room:
    try:
        return Room.objects.alive().get(code=code)
    except Room.DoesNotExist:
        raise NoSuchRoomError from None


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
            variant_name=after.variant_name,
            moves=after.moves,
            resigned=after.resigned,
            x_seat=before.x_seat,  # leaving frees the seat in the same change
            o_seat=before.o_seat,
            x_name=after.x_name,
            o_name=after.o_name,
            finished_at=timezone.now(),
        )
    for mark in Mark:
        was, now = before.seat_of(mark), after.seat_of(mark)
        # Whoever takes a free seat may have played here under another name.
        if now and (not was or (now == was and after.name_of(mark) != before.name_of(mark))):
            _rename_in_finished_games(after, mark)
    if before.free_mark and not after.free_mark:
        pair_scores.change_over(before, after)
    return True


def _rename_in_finished_games(room: Room, mark: Mark) -> None:
    """So that the friend's History keeps no name that its owner has taken back."""
    games, seat, name = room.finishedgame_set, room.seat_of(mark), room.name_of(mark)
    for side in "xo":
        # By the time, as the copies on a friend's other devices have no seat but their own.
        played = games.filter(**{f"{side}_seat": seat}).values("finished_at")
        games.filter(finished_at__in=played).update(**{f"{side}_name": name})


def seat_has_moved(room: Room, seat: str) -> bool:
    """Whether another device now sits where this one did."""
    if room.mark_of(seat):
        return False
    seated = [room.x_seat, room.o_seat]
    return MovedSeat.objects.filter(room=room, seat=seat, moved_to__in=seated).exists()


def of_player(seat: str) -> list[Room]:
    """All that await the player, and then the most recently used."""
    found = sorted(Room.objects.of_seat(seat), key=lambda room: not room.awaits(seat))
    return found[:LISTED_ROOMS] + [room for room in found[LISTED_ROOMS:] if room.awaits(seat)]
