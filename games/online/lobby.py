"""The lobby's list of a player's rooms."""

from datetime import datetime
from typing import NamedTuple
from zlib import crc32

from games.board import wording
from games.core.board import Mark
from games.online import messages
from games.online.models import Event, Room

LISTED_ROOMS = 100


class Listed(NamedTuple):
    seat: str
    rooms: list[Room]
    with_news: set[str]  # their codes
    total: int

    @property
    def shown(self) -> str:
        """A checksum that differs whenever the list does, and replays no game."""
        states = [(room.code, room.revision, _age(room.touched_at)) for room in self.rooms]
        return str(crc32(repr([states, len(self.with_news), self.total]).encode()))

    @property
    def entries(self) -> list[dict[str, object]]:
        return [
            {**listing(room, self.seat), "has_news": room.code in self.with_news}
            for room in self.rooms
        ]


def rooms_of(seat: str) -> Listed:
    """Those that have news for the player, and then the most recently used."""
    news = sorted(Room.objects.news_for(seat), key=lambda room: not room.has_news)
    codes = [room.code for room in news[:LISTED_ROOMS]]
    found = Room.objects.in_bulk(codes)
    listed = [found[code] for code in codes if code in found]
    return Listed(seat, listed, {room.code for room in news if room.has_news}, len(news))


def listing(room: Room, seat: str) -> dict[str, object]:
    mark = room.mark_of(seat) or Mark.X
    wins = {Mark.X: room.x_wins, Mark.O: room.o_wins}
    match = {"friend": room.name_of(mark.other), "won": wins[mark], "lost": wins[mark.other]}
    was_left = room.event == Event.LEFT
    return {
        "room": room,
        "state": _state(room, seat, mark),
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
