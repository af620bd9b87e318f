"""The lobby's list of a player's rooms."""

from typing import NamedTuple
from zlib import crc32

from django.utils.translation import gettext as _

from games.board import wording
from games.core.board import Mark
from games.online import messages, rooms
from games.online.models import Room


class Listed(NamedTuple):
    seat: str
    rooms: list[Room]
    total: int

    @property
    def entries(self) -> list[dict[str, object]]:
        return [listing(room, self.seat) for room in self.rooms]

    @property
    def shown(self) -> str:
        """Differs whenever the list does."""
        states = [(room.code, room.revision, _age(room)) for room in self.rooms]
        return f"{self.total} {crc32(repr(states).encode())}"


def rooms_of(seat: str) -> Listed:
    return Listed(seat, rooms.of_player(seat), Room.objects.of_seat(seat).count())


def listing(room: Room, seat: str) -> dict[str, object]:
    mark = room.mark_of(seat) or Mark.X
    wins = {Mark.X: room.x_wins, Mark.O: room.o_wins}
    match = {"friend": room.name_of(mark.other), "won": wins[mark], "lost": wins[mark.other]}
    return {
        "room": room,
        "state": _state(room, seat, mark),
        "awaits": room.awaits(seat),
        "match": None if room.free_mark else match,
        "age": _age(room),
        "picture": room.variant.grid.thumbnail(room.game.board),
    }


def _state(room: Room, seat: str, mark: Mark) -> str:
    if room.awaits(seat):
        return messages.prompt(room, seat)
    if room.turn:
        friend = messages.friend(room, mark)
        return messages.waiting_for(friend) if friend else _("Your friend’s turn")
    if room.outcome:
        return wording.result(room.outcome.winner, room.side_played(mark))
    return messages.status(room, mark)


def _age(room: Room) -> str:
    return wording.time_since(room.touched_at.timestamp())
