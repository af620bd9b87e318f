"""The lobby's list of a player's rooms."""

from typing import NamedTuple

from django.template.loader import render_to_string

from games.board import wording
from games.core.board import Mark
from games.live.models import checksum
from games.live.topics import Kind, Topic
from games.online import messages
from games.online.badge import news_by_device
from games.online.models import Event, News, Room
from games.players.saving import PlayerRequest
from games.players.session import SessionStore

LISTED_ROOMS = 100


class Listed(NamedTuple):
    seat: str  # empty for someone who has only looked so far
    name: str  # the one last given, for the form
    news: list[News]
    topic: Topic
    limit: int = LISTED_ROOMS

    @property
    def entries(self) -> list[dict[str, object]]:
        """The rooms that have news for the player, and then the most recently used."""
        first = sorted(self.news, key=lambda room: not room.has_news)[: self.limit]
        found = Room.objects.in_bulk([room.code for room in first])
        return [
            {**listing(found[room.code], self.seat), "has_news": room.has_news}
            for room in first
            if room.code in found
        ]


def rooms_of(session: SessionStore) -> Listed:
    seat = session.player.id if session.has_player else ""
    news = Room.objects.order_by("-touched_at").news_for([seat])[seat] if seat else []
    topic = Topic("lobby", checksum(seat), session.digest, _version(seat, news))
    return Listed(seat, session.get("name", ""), news, topic)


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
        "age": wording.age(room.touched_at),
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


def _version(seat: str, news: list[News]) -> str:
    return checksum([seat, sorted(news)])


def _versions(topics: set[Topic]) -> dict[Topic, str]:
    return {topic: _version(*news) for topic, news in news_by_device(topics).items()}


def _draw(request: PlayerRequest, shown: Topic) -> str | None:
    listed = rooms_of(request.session)
    if listed.topic.version == shown.version:
        return None
    return render_to_string("online/lobby.html#rooms", {"listed": listed})


KIND = Kind(_versions, _draw)
