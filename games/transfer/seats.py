"""Passing one device's seats in online rooms to another, with the scores that go with them."""

from functools import partial

from django.db.models import Q

from games.online import pair_scores, room_rules, rooms
from games.online.models import MovedSeat, PairScore, Room


def rooms_to_pass(old: str, new: str) -> list[Room]:
    """Where the two devices play each other, each keeps its seat."""
    return [room for room in Room.objects.of_seat(old) if not room.mark_of(new)]


def pass_on(old: str, new: str) -> None:
    """Call it in a transaction."""
    passed = [
        rooms.change(room, partial(room_rules.pass_seat, old=old, new=new))
        for room in rooms_to_pass(old, new)
    ]
    Room.objects.filter(last_x_seat=old).exclude(last_o_seat=new).update(last_x_seat=new)
    Room.objects.filter(last_o_seat=old).exclude(last_x_seat=new).update(last_o_seat=new)
    PairScore.objects.filter(x_seat=old).exclude(o_seat=new).update(x_seat=new)
    PairScore.objects.filter(o_seat=old).exclude(x_seat=new).update(o_seat=new)
    # Both devices may have played one friend in one room.
    waiting = PairScore.objects.filter(Q(x_seat=new) | Q(o_seat=new))
    for room in Room.objects.select_for_update().filter(code__in=waiting.values("room")):
        pair_scores.bring_back(room)

    MovedSeat.objects.filter(room__in=passed, seat=new).delete()
    MovedSeat.objects.filter(room__in=passed, moved_to=old).update(moved_to=new)
    MovedSeat.objects.bulk_create(MovedSeat(room=room, seat=old, moved_to=new) for room in passed)
