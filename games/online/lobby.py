"""The lobby's list of a player's rooms."""

from datetime import datetime
from typing import NamedTuple
from zlib import crc32

from games.board import wording
from games.core.board import Mark
from games.online import messages, rooms
from games.online.models import Event, Room


class Listed(NamedTuple):
    seat: str
    rooms: list[Room]
    total: int
    shown: str  # see checksum()

    @property
    def entries(self) -> list[dict[str, object]]:
        return [listing(room, self.seat) for room in self.rooms]


def rooms_of(seat: str) -> Listed:
    shown = checksum(seat)  # first, so that a change made meanwhile is news to the next poll
    return Listed(seat, rooms.of_player(seat), Room.objects.of_seat(seat).count(), shown)


def checksum(seat: str) -> str:
    """Differs whenever the list does, and replays no game. Empty if there are no rooms."""
    rows = Room.objects.of_seat(seat).values_list("touched_at", "code", "revision", "unseen_by")
    states = [(_age(touched_at), *rest) for touched_at, *rest in rows]
    return str(crc32(repr(states).encode())) if states else ""


def listing(room: Room, seat: str) -> dict[str, object]:
    mark = room.mark_of(seat) or Mark.X
    wins = {Mark.X: room.x_wins, Mark.O: room.o_wins}
    match = {"friend": room.name_of(mark.other), "won": wins[mark], "lost": wins[mark.other]}
    was_left = room.event == Event.LEFT
    return {
        "room": room,
        "state": _state(room, seat, mark),
        "has_news": room.has_news_for(seat),
        "match": match if was_left or not room.free_mark else None,
        "news": messages.news(room, mark) if was_left else "",
        "age": _age(room.touched_at),
        "picture": room.variant.grid.thumbnail(room.game.board),
    }


def _state(room: Room, seat: str, mark: Mark) -> str:
    if room.awaits(seat):
        return messages.prompt(room, seat)
    if room.turn:
        return messages.waiting_for(messages.friend(room, mark))
    if room.outcome and (played := room.side_played(mark)):
        return wording.result(room.outcome.winner, played)
    return messages.status(room, mark)


def _age(moment: datetime) -> str:
    return wording.time_since(moment.timestamp())
