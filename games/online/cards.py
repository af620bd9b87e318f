"""A room in a list, for one of its players, as online/card.html shows it."""

from typing import NamedTuple

from games.board import wording
from games.board.variants import Component
from games.core.board import Mark
from games.online import commentary
from games.online.models import Event, Room, RoomStatus
from games.web.i18n import Age, age


class CardScore(NamedTuple):
    friend: str
    won: int
    lost: int


class RoomCard(NamedTuple):
    room: Room
    has_news: bool
    state: str
    score: CardScore | None
    news: str
    age: Age
    picture: Component


def cards_for(player_id: str, news: list[RoomStatus]) -> list[RoomCard]:
    found = Room.objects.in_bulk([each.code for each in news])
    return [
        _card(found[each.code], player_id, each.has_news) for each in news if each.code in found
    ]


def _card(room: Room, player_id: str, has_news: bool) -> RoomCard:
    mark = room.mark_of(player_id) or Mark.X
    wins = {Mark.X: room.x_wins, Mark.O: room.o_wins}
    score = CardScore(room.name_of(mark.other), wins[mark], wins[mark.other])
    was_left = room.event == Event.LEFT
    return RoomCard(
        room,
        has_news,
        state=_state(room, player_id, mark),
        score=score if was_left or not room.free_mark else None,
        news=commentary.news(room, mark) if was_left else "",
        age=age(room.touched_at),
        picture=room.variant.grid.thumbnail(room.game.board),
    )


def _state(room: Room, player_id: str, mark: Mark) -> str:
    if room.awaits(player_id):
        return commentary.prompt(room, player_id)
    if room.turn:
        return commentary.waiting_for(commentary.friend(room, mark))
    if room.outcome and (played := room.side_played(mark)):
        return wording.result(room.outcome.winner, played)
    return commentary.status(room, mark)
