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
    player_id: str  # empty for someone who has only looked so far
    name: str  # the one last given, for the form
    news: list[RoomStatus]
    groups: list[Group]
    topic: Topic
    limit: int = LISTED_ROOMS

    @property
    def cards(self) -> list[RoomCard]:
        """The rooms that have news for the player, and then the most recently used."""
        first = sorted(self.news, key=lambda room: not room.has_news)[: self.limit]
        return cards_for(self.player_id, first)


def listing_for(session: SessionStore) -> Listing:
    player_id = session.stored_player_id
    news = Room.objects.order_by("-touched_at").news_of(player_id)
    groups = list(groups_of(player_id).order_by("-used_at")) if player_id else []
    version = _version(player_id, news, {group.code for group in groups})
    topic = Topic("lobby", checksum(player_id), session.digest, version)
    return Listing(player_id, session.get("name", ""), news, groups, topic)


def _version(player_id: str, news: list[RoomStatus], groups: set[str]) -> str:
    return checksum([player_id, sorted(news), sorted(groups)])


def _current_versions(topics: set[Topic]) -> dict[Topic, str]:
    players, groups = news_by_device(topics), defaultdict(set)
    player_ids = [player_id for player_id, _news in players.values()]
    started = Group.objects.filter(owner__in=player_ids).values_list("owner", "code")
    joined = Member.objects.filter(player__in=player_ids).values_list("player", "group")
    for player_id, code in [*started, *joined]:
        groups[player_id].add(code)
    return {
        topic: _version(player_id, news, groups[player_id])
        for topic, (player_id, news) in players.items()
    }


def _render_update(request: PlayerRequest, shown: Topic) -> str | None:
    listing = listing_for(request.session)
    if listing.topic.version == shown.version:
        return None
    return render_to_string("lobby/lobby.html#rooms", {"listing": listing})


LOBBY_TOPIC = TopicKind(_current_versions, _render_update)
