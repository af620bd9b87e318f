"""The menu's link to online play, which counts the rooms that have news."""

from collections.abc import Iterable
from typing import NamedTuple
from zlib import crc32

from django.db.models import Subquery
from django.urls import reverse

from games.online.models import Room
from games.players.models import Device, Player


class Badge(NamedTuple):
    rooms: list[Room]  # in which a friend waits, or a game has ended unseen
    friends_wait: bool  # in all of them
    polls: bool  # whether the page should keep it up to date
    within: str  # "lobby", a room's code, or nothing on any other page
    shown: str  # a checksum of the rooms that it is about

    @property
    def link(self) -> str:
        """Straight to the only room, except where the lobby would then be out of reach."""
        is_direct = len(self.rooms) == 1 and not self.within
        return self.rooms[0].get_absolute_url() if is_direct else reverse("lobby")


def badge_for(player: Player | None, within: str) -> Badge:
    """Count the player's rooms with news. The open one is left out, as it is in sight."""
    seat = player.id if player else ""
    rooms = list(Room.objects.of_seat(seat)) if seat else []
    with_news = [room for room in rooms if room.code != within and room.has_news_for(seat)]
    return Badge(
        with_news,
        friends_wait=all(room.awaits(seat) for room in with_news),
        polls=bool(rooms),
        within=within,
        shown=_checksum(((room.code, room.revision, room.unseen_by) for room in rooms), within),
    )


def is_current(digest: str, within: str, shown: str) -> bool:
    """Find out in one query, from a device's digest, whether its badge is still right."""
    seat = Subquery(Device.objects.filter(digest=digest).values("player")[:1])
    states = Room.objects.of_seat(seat).values_list("code", "revision", "unseen_by")
    return shown == (_checksum(states, within) if states else "")


def _checksum(states: Iterable[tuple[str, int, str]], within: str) -> str:
    return str(crc32(repr(sorted(each for each in states if each[0] != within)).encode()))
