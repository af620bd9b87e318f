"""What linking and deleting do to a player's rooms. Call these in a transaction."""

from functools import partial

from django.db.models import Q

from games.board.variants.base import Versus
from games.core.board import Mark
from games.online import pair_scores, room_rules, rooms
from games.online.models import PairScore, Room, seating
from games.players.models import PastGame, Player


def pass_on(old: Player, new: Player) -> None:
    """The seats, and the scores that go with them."""
    for room in _rooms_that_name(old):
        if room.leaving_loses and {room.x_seat, room.o_seat} == {old.id, new.id}:
            # One seat is about to be freed, so their game goes on at one board.
            played_at = room.moved_at or room.touched_at
            PastGame.of(room.game, Versus.LOCAL, Mark.X, player=new, played_at=played_at).save()
        rooms.change(room, partial(room_rules.pass_seat, old=old.id, new=new.id), touches=False)
    PairScore.objects.filter(x_seat=old.id).update(x_seat=new.id)
    PairScore.objects.filter(o_seat=old.id).update(o_seat=new.id)
    PairScore.objects.filter(x_seat=new.id, o_seat=new.id).delete()
    # Both may have played one friend in one room.
    waiting = PairScore.objects.filter(seating(new.id))
    for room in Room.objects.select_for_update().filter(code__in=waiting.values("room")):
        pair_scores.bring_back(room)


def erase(player: Player, stand_in: str) -> None:
    """Leave every room, which loses a game under way."""
    own_rooms = _rooms_that_name(player)
    PairScore.objects.filter(seating(player.id)).delete()
    for room in own_rooms:
        room = rooms.change(room, partial(room_rules.erase, seat=player.id, stand_in=stand_in))
        others = [room.x_seat, room.o_seat, room.last_x_seat, room.last_o_seat]
        if not (Player.objects.filter(id__in=others).exists() or room.pairscore_set.exists()):
            room.delete()


def _rooms_that_name(player: Player) -> list[Room]:
    named = seating(player.id) | Q(last_x_seat=player.id) | Q(last_o_seat=player.id)
    return list(Room.objects.select_for_update().filter(named).order_by("code"))
