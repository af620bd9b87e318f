"""Whose game it is. A review's link carries this, so that the review needs no session."""

from typing import NamedTuple
from urllib.parse import quote

from django.db.models import TextChoices
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from games.board import wording
from games.core.board import Mark
from games.core.opponent import Difficulty


class Versus(TextChoices):
    # Translators: the lowest level of the computer
    BEGINNER = "beginner", gettext_lazy("Beginner")
    EASY = "easy", gettext_lazy("Easy")
    MEDIUM = "medium", gettext_lazy("Medium")
    TRICKY = "tricky", gettext_lazy("Tricky")
    TOUGH = "tough", gettext_lazy("Tough")
    HARD = "hard", gettext_lazy("Hard")
    MASTER = "master", gettext_lazy("Master")
    LOCAL = "local", gettext_lazy("vs Player")
    ONLINE = "online", pgettext_lazy("kind of game", "Online")

    @classmethod
    def of(cls, opponent: Difficulty | None) -> "Versus":
        return cls(opponent or "local")

    @property
    def difficulty(self) -> Difficulty | None:
        return None if self in (Versus.LOCAL, Versus.ONLINE) else Difficulty(self.value)

    @property
    def in_full(self) -> str:
        return (
            _("vs Friend (online)") if self is Versus.ONLINE else wording.opponent(self.difficulty)
        )


class Viewpoint(NamedTuple):
    side: Mark | None = None  # None for someone who had both sides or neither
    versus: Versus | None = None
    resigned: Mark | None = None
    came_from: str = ""  # a path, unless it is the game page's

    @property
    def query(self) -> str:
        named = zip(("as", "vs", "resigned", "from"), self, strict=True)
        return "&".join(f"{name}={quote(str(value))}" for name, value in named if value)

    def query_for(self, step: int) -> str:
        return f"{self.query}&step={step}".removeprefix("&")
