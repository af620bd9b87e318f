"""A room in a list, for one of its players, as online/card.html shows it."""

from typing import NamedTuple

from games.board import wording
from games.board.variants.base import Component
from games.core.board import Mark
from games.online import messages
from games.online.models import Event, News, Room
from games.web.i18n import age


class Score(NamedTuple):
    friend: str
    won: int
    lost: int


class RoomCard(NamedTuple):
    room: Room
    has_news: bool
    state: str
    score: Score | None
    news: str
    age: dict[str, str]
    picture: Component


def cards_for(seat: str, news: list[News]) -> list[RoomCard]:
    found = Room.objects.in_bulk([each.code for each in news])
    return [_card(found[each.code], seat, each.has_news) for each in news if each.code in found]


def _card(room: Room, seat: str, has_news: bool) -> RoomCard:
    mark = room.mark_of(seat) or Mark.X
    wins = {Mark.X: room.x_wins, Mark.O: room.o_wins}
    score = Score(room.name_of(mark.other), wins[mark], wins[mark.other])
    was_left = room.event == Event.LEFT
    return RoomCard(
        room,
        has_news,
        state=_state(room, seat, mark),
        score=score if was_left or not room.free_mark else None,
        news=messages.news(room, mark) if was_left else "",
        age=age(room.touched_at),
        picture=room.variant.grid.thumbnail(room.game.board),
    )


def _state(room: Room, seat: str, mark: Mark) -> str:
    if room.awaits(seat):
        return messages.prompt(room, seat)
    if room.turn:
        return messages.waiting_for(messages.friend(room, mark))
    if room.outcome and (played := room.side_played(mark)):
        return wording.result(room.outcome.winner, played)
    return messages.status(room, mark)
