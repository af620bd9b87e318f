"""The lobby's list: the rooms that have news for a player, their groups, and their other rooms."""

from collections import defaultdict
from typing import NamedTuple

from django.template.loader import render_to_string

from games.groups.membership import groups_of
from games.groups.models import Group, Member
from games.live.models import checksum
from games.live.topics import Topic, TopicKind
from games.online.badge import news_by_device
from games.online.cards import RoomCard, cards_for
from games.online.models import Room, RoomStatus
from games.players.saving import PlayerRequest
from games.players.session import SessionStore

LISTED_ROOMS = 100


class Listing(NamedTuple):
    seat: str  # empty for someone who has only looked so far
    name: str  # the one last given, for the form
    news: list[RoomStatus]
    groups: list[Group]
    topic: Topic
    limit: int = LISTED_ROOMS

    @property
    def cards(self) -> list[RoomCard]:
        """The rooms that have news for the player, and then the most recently used."""
        first = sorted(self.news, key=lambda room: not room.has_news)[: self.limit]
        return cards_for(self.seat, first)


def listing_for(session: SessionStore) -> Listing:
    seat = session.player.id if session.has_player else ""
    news = Room.objects.order_by("-touched_at").news_for([seat])[seat] if seat else []
    groups = list(groups_of(seat).order_by("-used_at")) if seat else []
    version = _version(seat, news, {group.code for group in groups})
    topic = Topic("lobby", checksum(seat), session.digest, version)
    return Listing(seat, session.get("name", ""), news, groups, topic)


def _version(seat: str, news: list[RoomStatus], groups: set[str]) -> str:
    return checksum([seat, sorted(news), sorted(groups)])


def _current_versions(topics: set[Topic]) -> dict[Topic, str]:
    players, groups = news_by_device(topics), defaultdict(set)
    seats = [seat for seat, _news in players.values()]
    started = Group.objects.filter(owner__in=seats).values_list("owner", "code")
    joined = Member.objects.filter(player__in=seats).values_list("player", "group")
    for seat, code in [*started, *joined]:
        groups[seat].add(code)
    return {topic: _version(seat, news, groups[seat]) for topic, (seat, news) in players.items()}


def _render_update(request: PlayerRequest, shown: Topic) -> str | None:
    listing = listing_for(request.session)
    if listing.topic.version == shown.version:
        return None
    return render_to_string("lobby/lobby.html#rooms", {"listing": listing})


LOBBY_TOPIC = TopicKind(_current_versions, _render_update)
