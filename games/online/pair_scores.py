"""A room shows the score of the two who sit in it. Other pairs' scores wait for their return."""

from django.db.models import Q

from games.live.models import announce
from games.online.models import PairScore, Room


def change_over(before: Room, after: Room) -> None:
    """Both seats have just been filled, and the stored room is `after`."""
    has_score = before.x_wins or before.o_wins or before.draws
    if after.last_x_seat and has_score and not after.has_its_last_pair:
        PairScore.objects.create(
            room=after,
            x_seat=after.last_x_seat,
            o_seat=after.last_o_seat,
            x_wins=before.x_wins,
            o_wins=before.o_wins,
            draws=before.draws,
        )
    bring_back(after)


def bring_back(room: Room) -> None:
    """Add what the two in the room have played there before. Needs the room's row locked."""
    x, o = room.x_seat, room.o_seat
    for earlier in room.pairscore_set.filter(Q(x_seat=x, o_seat=o) | Q(x_seat=o, o_seat=x)):
        room.x_wins += earlier.wins_of(x)
        room.o_wins += earlier.wins_of(o)
        room.draws += earlier.draws
        room.revise_quietly()
        room.save(update_fields=["x_wins", "o_wins", "draws", "revision", "quiet_revisions"])
        announce(room.code, x, o)
        earlier.delete()
