"""The menu's link to online play, which counts the rooms that have news."""

from typing import NamedTuple

from django.conf import settings
from django.template.loader import render_to_string
from django.urls import reverse

from games.live.models import checksum
from games.live.topics import ReloadError, Topic, TopicKind
from games.online.models import Room, RoomStatus
from games.players.models import Device
from games.players.saving import PlayerRequest
from games.players.session import SessionStore


class Badge(NamedTuple):
    rooms: list[RoomStatus]  # in which a friend waits, or a game has ended unseen
    within: str = ""  # on the pages of online play: the room's code, or the route's name
    topic: Topic | None = None
    has_seat: bool = False

    @property
    def friends_wait(self) -> bool:
        return all(room.awaits for room in self.rooms)

    @property
    def link(self) -> str:
        """The only room with news, unless the lobby would then be out of reach; else the lobby."""
        is_direct = len(self.rooms) == 1 and not self.within
        return reverse("room", args=[self.rooms[0].code]) if is_direct else reverse("lobby")


def badge_for(session: SessionStore, within: str) -> Badge:
    player_id = session.stored_player_id
    rooms = Room.objects.news_of(player_id)
    version = _version(player_id, rooms, within)
    # Keyed by the device, so that it learns nothing more once it is signed out.
    topic = Topic("badge", checksum(player_id), session.digest, version, within)
    return Badge(_counted(rooms, within), within, topic, bool(rooms))


def news_by_device(topics: set[Topic]) -> dict[Topic, tuple[str, list[RoomStatus]]]:
    """For each topic whose key is a device's digest, its player's id and their rooms."""
    devices = Device.objects.filter(digest__in={topic.key for topic in topics})
    player_ids = dict(devices.values_list("digest", "player"))
    rooms = Room.objects.news_for(player_ids.values())
    return {
        topic: (player_id := player_ids.get(topic.key, ""), rooms.get(player_id, []))
        for topic in topics
    }


def _counted(rooms: list[RoomStatus], within: str) -> list[RoomStatus]:
    """The rooms that have news, less the open one."""
    return [room for room in rooms if room.has_news and room.code != within]


def _version(player_id: str, rooms: list[RoomStatus], within: str) -> str:
    counted = sorted((room.code, room.awaits) for room in _counted(rooms, within))
    return checksum([player_id, bool(rooms), counted])


def _current_versions(topics: set[Topic]) -> dict[Topic, str]:
    return {topic: _version(*news, topic.detail) for topic, news in news_by_device(topics).items()}


def _render_update(request: PlayerRequest, shown: Topic) -> str | None:
    badge = badge_for(request.session, shown.detail)
    if settings.SESSION_COOKIE_NAME in request.COOKIES and request.session.digest != shown.key:
        raise ReloadError  # the page is a former player's
    if badge.topic and badge.topic.version == shown.version:
        return None
    return render_to_string("online/badge.html#news", {"badge": badge})


BADGE_TOPIC = TopicKind(_current_versions, _render_update)
