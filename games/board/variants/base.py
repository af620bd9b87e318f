"""All that differs between the two games. Code that serves both asks its Variant."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar
from urllib.parse import quote

from django.db.models import TextChoices
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from games.board import wording
from games.board.explanations import EndingSummary
from games.board.wording import NAMELESS, Names
from games.core import notation
from games.core.board import Mark
from games.core.game import GameT, Position
from games.core.kinds import Choice
from games.core.opponent import Difficulty
from games.core.solver import Value


class Versus(TextChoices):
    """Whom a game is played against."""

    # Translators: the lowest level of the computer
    BEGINNER = "beginner", gettext_lazy("Beginner")
    # Translators: a level of the computer
    EASY = "easy", gettext_lazy("Easy")
    # Translators: a level of the computer
    MEDIUM = "medium", gettext_lazy("Medium")
    # Translators: a level of the computer, above Medium
    TRICKY = "tricky", gettext_lazy("Tricky")
    # Translators: a level of the computer, between Tricky and Hard
    TOUGH = "tough", gettext_lazy("Tough")
    # Translators: a level of the computer
    HARD = "hard", gettext_lazy("Hard")
    # Translators: the highest level of the computer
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
        if self.difficulty:
            return _("vs Computer (%(difficulty)s)") % {"difficulty": self.label}
        return _("vs Friend (online)") if self is Versus.ONLINE else str(self.label)


class Viewpoint(NamedTuple):
    """Whose game a review shows. Its link carries this, so that the review needs no session."""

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


BoardT = TypeVar("BoardT", bound=Position)

Component = tuple[Hashable, ...]  # a NamedTuple that a template shows through include_cached


class Hints(NamedTuple):
    values: Mapping[int, Value] = {}
    starred: tuple[int, ...] = ()


class Grid(ABC, Generic[BoardT]):
    """How a board is drawn."""

    rows: Sequence[Sequence[int]]  # the squares as they lie on the screen
    lists_digits = False  # whether the list of moves has numbers in place of the squares' names
    styles: Sequence[str] = ()
    scripts: Sequence[str] = ()
    rules = ""  # a template, for a game that a newcomer may not know

    def overlays(self, board: BoardT, goes_on: bool) -> Sequence[Component]:
        """The small boards under the squares. None is open unless the game `goes_on`."""
        return ()

    @abstractmethod
    def thumbnail(self, board: BoardT, new: int | None = None, is_live: bool = False) -> Component:
        """A small picture that picks out the `new` square. A live one shows where to move next."""

    def remark(self, board: BoardT, square: int) -> str:
        """What a square's overlay shows, in words for those who cannot see it."""
        return ""

    def open_boards(self, board: BoardT) -> str:
        """The numbers of the small boards in which the side to move may play."""
        return ""


class Coach(ABC, Generic[GameT]):
    """What can be said about a game. A `side` of None is someone who has both."""

    @abstractmethod
    def ending(
        self,
        game: GameT,
        side: Mark | None,
        start: int = 0,
        level: Difficulty | None = None,
        names: Names = NAMELESS,
    ) -> EndingSummary:
        """Why the game ended as it did.

        Nobody is blamed for the `start` moves that practice inherits. `level` is the computer's.
        """

    @abstractmethod
    def hints(self, game: GameT) -> Hints: ...

    def why_not(self, game: GameT) -> str:
        """The answer to a tap on an empty square that cannot be played, in a game that goes on."""
        return ""

    def guidance(self, game: GameT) -> str:
        """What the side to move must know."""
        return ""

    def description(self, game: GameT) -> str:
        """The position in words, for those who cannot see it."""
        return f"{wording.position(game.board)}."

    def announcement(self, game: GameT, since: int, names: Names = NAMELESS) -> str:
        """The moves after the first `since`, in words for screen readers."""
        return wording.announcement(game.moves[since:], names)

    def can_retry(self, game: GameT, side: Mark | None, start: int) -> bool:
        """Whether an ending offers Try again. It must not search."""
        return self.to_retry(game, side, start) is not None

    @abstractmethod
    def to_retry(self, game: GameT, side: Mark | None, start: int) -> GameT | None:
        """After a loss, the position before the move that lost."""

    def choices(self, game: GameT, side: Mark) -> tuple[Choice, ...] | None:
        """The moves that show one of the course's skills. None if the course is not about it."""
        return None


@dataclass(frozen=True, eq=False, repr=False)
class Variant(Generic[GameT]):
    """One of the two games: its notation, its computer, how it is drawn and what is said of it."""

    name: str
    label: object
    in_full: object  # its name in an invitation
    empty_game: GameT
    squares: Sequence[int]
    parse: Callable[[str], GameT]
    shape: Callable[[Any], str]  # of a board: the same however it is turned
    how_written: object  # explains the notation to someone whose link cannot be parsed
    levels: Sequence[Difficulty]  # from the easiest
    choose_move: Callable[[Any, Difficulty, Random], int]  # on a board
    grid: Grid[Any]
    coach: Coach[GameT]
    play_route: str
    review_route: str
    is_estimated: bool = False  # it is not solved, so only a review can tell why it was lost
    ranks_levels: bool = False  # whether the levels are numbered in the settings

    def __str__(self) -> str:
        return self.name

    @property
    def opponents(self) -> list[Versus]:
        return [versus for versus in Versus if versus.difficulty in (None, *self.levels)]

    @property
    def play_url(self) -> str:
        return reverse(self.play_route)

    def review_url(self, game: GameT, viewpoint: Viewpoint | None = None) -> str:
        path = reverse(self.review_route, args=[notation.write(game)])
        return f"{path}?{viewpoint.query}" if viewpoint else path


AnyVariant = Variant[Any]
