"""The menu's link to online play, which says in how many rooms a friend waits."""

from typing import NamedTuple

from django.urls import reverse

from games.online.models import Room


class Badge(NamedTuple):
    awaiting: list[Room]
    asks: bool  # whether the page should keep it up to date
    within: str  # "lobby", a room's code, or nothing on any other page

    @property
    def link(self) -> str:
        """Straight to the only room, except where the lobby would then be out of reach."""
        is_direct = len(self.awaiting) == 1 and not self.within
        return self.awaiting[0].get_absolute_url() if is_direct else reverse("lobby")

    @property
    def shown(self) -> str:
        """Differs whenever the badge does."""
        return f"{len(self.awaiting)} {self.link}"


def badge_for(seat: str, rooms: list[Room] | None, within: str) -> Badge:
    """`rooms` are None if they could not be read. The open room is left out, as it is in sight."""
    awaiting = [room for room in rooms or [] if room.code != within and room.awaits(seat)]
    return Badge(awaiting, rooms != [], within)
