"""The two players and their score, as board/scoreboard.html shows them."""

from typing import NamedTuple

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy

from games.core.board import Mark


class Role(TextChoices):
    # Translators: beside the player's own mark
    YOU = "you", gettext_lazy("you")
    # Translators: beside the mark of one of two people at a device
    PLAYER = "player", gettext_lazy("player")
    # Translators: beside the online opponent's mark
    FRIEND = "friend", gettext_lazy("friend")
    FREE = "free", gettext_lazy("free seat")


class Contestant(NamedTuple):
    mark: Mark
    role: Role | None = None
    wins: int | None = None
    name: str = ""  # a friend's, or the computer's level

    @property
    def role_label(self) -> str:
        return str(self.role.label) if self.role else ""


class Scoreboard(NamedTuple):
    """The viewer is on the left, so that a score stays in its place when sides are swapped."""

    left: Contestant
    right: Contestant
    turn: Mark | None
    draws: int | None = None  # None if there is no score
    label: str = ""  # what kind of game it is, in place of the score
