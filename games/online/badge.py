"""The menu's link to online play, which says in how many rooms a friend waits."""

from collections.abc import Iterable
from typing import NamedTuple
from zlib import crc32

from django.db.models import Subquery
from django.urls import reverse

from games.online.models import Room
from games.players.models import Device, Player


class Badge(NamedTuple):
    awaiting: list[Room]
    asks: bool  # whether the page should keep it up to date
    within: str  # "lobby", a room's code, or nothing on any other page
    shown: str  # a checksum of the rooms that it is about

    @property
    def link(self) -> str:
        """Straight to the only room, except where the lobby would then be out of reach."""
        is_direct = len(self.awaiting) == 1 and not self.within
        return self.awaiting[0].get_absolute_url() if is_direct else reverse("lobby")


def badge_for(player: Player | None, within: str) -> Badge:
    """The open room is left out, as it is in sight."""
    seat = player.id if player else ""
    rooms = list(Room.objects.of_seat(seat)) if seat else []
    awaiting = [room for room in rooms if room.code != within and room.awaits(seat)]
    shown = _checksum(((room.code, room.revision) for room in rooms), within)
    return Badge(awaiting, bool(rooms), within, shown)


def is_current(digest: str, within: str, shown: str) -> bool:
    """It nearly always is. This finds out from a device's digest, in one query."""
    seat = Subquery(Device.objects.filter(digest=digest).values("player")[:1])
    revisions = Room.objects.of_seat(seat).values_list("code", "revision")
    return bool(revisions) and _checksum(revisions, within) == shown


def _checksum(revisions: Iterable[tuple[str, int]], within: str) -> str:
    return str(crc32(repr(sorted(each for each in revisions if each[0] != within)).encode()))
