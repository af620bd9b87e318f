"""The menu's link to online play, which counts the rooms that have news."""

from typing import NamedTuple
from zlib import crc32

from django.db.models import Subquery
from django.urls import reverse

from games.online.models import News, Room


class Badge(NamedTuple):
    rooms: list[News]  # in which a friend waits, or a game has ended unseen
    within: str  # "lobby", a room's code, or nothing on any other page
    shown: str  # a checksum of what it shows. Without a seat it is empty, and the page does not ask

    @property
    def friends_wait(self) -> bool:
        return all(room.awaits for room in self.rooms)

    @property
    def link(self) -> str:
        """Straight to the only room, except where the lobby would then be out of reach."""
        is_direct = len(self.rooms) == 1 and not self.within
        return reverse("room", args=[self.rooms[0].code]) if is_direct else reverse("lobby")


def badge_for(seat: str | Subquery, within: str) -> Badge:
    """Count the player's rooms with news. The open one is left out, as it is in sight."""
    rooms = Room.objects.news_for(seat) if seat else []
    with_news = [room for room in rooms if room.has_news and room.code != within]
    state = " ".join(sorted(f"{room.code}{room.awaits}" for room in with_news))
    return Badge(with_news, within, str(crc32(state.encode())) if rooms else "")
