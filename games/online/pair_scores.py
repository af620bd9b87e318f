"""A room shows the score of the two who sit in it. Other pairs' scores wait for their return."""

from games.online.models import PairScore, Room


def change_over(before: Room, after: Room) -> None:
    """Both seats have just been filled, and the stored room is `after`."""
    seats, last_pair = {after.x_seat, after.o_seat}, before.last_pair.split()
    if last_pair and set(last_pair) != seats and (before.x_wins or before.o_wins or before.draws):
        PairScore.objects.create(
            room=after,
            x_seat=last_pair[0],
            o_seat=last_pair[1],
            x_wins=before.x_wins,
            o_wins=before.o_wins,
            draws=before.draws,
        )
    bring_back(after)


def bring_back(room: Room) -> None:
    """Add what the two in the room have played there before. Needs the room's row locked."""
    seats = [room.x_seat, room.o_seat]
    for earlier in PairScore.objects.filter(room=room, x_seat__in=seats, o_seat__in=seats):
        room.x_wins += earlier.wins_of(room.x_seat)
        room.o_wins += earlier.wins_of(room.o_seat)
        room.draws += earlier.draws
        room.save(update_fields=["x_wins", "o_wins", "draws"])
        earlier.delete()
