"""The small pieces that boards are built from: values that each have a template.

Rendering them is most of the cost of a move, and the same ones recur, so each is rendered once
per language. A part's template can use nothing but the part, as `part`.
"""

from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache
from itertools import compress
from typing import NamedTuple, TypeVar

from django.conf import settings
from django.db.models import TextChoices
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext_lazy

from games.board import wording
from games.core.board import Mark
from games.core.game import Move
from games.core.kinds import Kind
from games.core.solver import Value

Part = TypeVar("Part", bound=type)

TEMPLATES: dict[type, str] = {}


def drawn_by(template: str) -> Callable[[Part], Part]:
    def register(kind: Part) -> Part:
        TEMPLATES[kind] = template
        return kind

    return register


class Role(TextChoices):
    # Translators: beside the player's own mark
    YOU = "you", gettext_lazy("you")
    # Translators: beside the opponent's mark
    COMPUTER = "computer", gettext_lazy("computer")
    # Translators: beside the online opponent's mark
    FRIEND = "friend", gettext_lazy("friend")
    FREE = "free", gettext_lazy("free seat")


@drawn_by("board/cached_parts.html#square")
class Square(NamedTuple):
    number: int
    mark: Mark | None
    preview: Mark | None  # the mark that a click would put here
    submits: bool
    gets_reply: bool
    is_last: bool
    wins: bool
    starred: bool
    value: Value | None
    passes_turn: bool = False  # to someone else at this device
    doubtful: bool = False  # it may be taken back
    ringed: bool = False  # it is the one that mattered

    @property
    def column(self) -> int:
        return (self.number - 1) % 3 + 1

    @property
    def styles(self) -> str:
        applies = (self.is_last, self.wins, self.doubtful, self.ringed)
        return " ".join(compress(("last", "win", "doubtful", "ringed"), applies))

    @property
    def label(self) -> str:
        return wording.square(self.number, self.mark)

    @property
    def hint(self) -> str:
        return wording.hint(self.value) if self.value else ""


@drawn_by("board/cached_parts.html#caption")
class Caption(NamedTuple):
    last_move: Move | None
    news: str

    @property
    def text(self) -> str:
        return wording.last_move(self.last_move)


@drawn_by("board/layout.html#says")
class Says(NamedTuple):
    """What the live regions are filled with."""

    status: str
    spoken: str
    message: str
    postscript: str
    lesson: Kind | None
    answer: str


@drawn_by("board/cached_parts.html#player")
class Player(NamedTuple):
    mark: Mark
    role: Role | None
    to_move: bool
    won: bool
    wins: int | None = None  # in the score, if there is one

    @property
    def label(self) -> str:
        return str(Role(self.role).label) if self.role else ""


@drawn_by("board/cached_parts.html#draws")
class Draws(NamedTuple):
    games: int


@drawn_by("board/cached_parts.html#control")
class Control(NamedTuple):
    action: TextChoices
    enabled: bool = True
    primary: bool = False
    switched_on: bool | None = None  # None unless it is a switch
    passes_turn: bool = False  # two players at this device may move straight after it

    @property
    def label(self) -> str:
        return str(self.action.label)


@drawn_by("board/cached_parts.html#step")
class Step(NamedTuple):
    """An entry in the list of moves."""

    move: Move
    current: bool
    query: str = ""  # what its link carries besides the step

    @property
    def label(self) -> str:
        return wording.list_entry(self.move)


@drawn_by("board/cached_parts.html#count")
class Count(NamedTuple):
    """One figure of a score."""

    kind: str
    games: int


def score(won: int, drawn: int, lost: int, *, personal: bool) -> list[Count]:
    """Wins and losses are the player's if personal, else they are X's and O's wins."""
    first, last = ("won", "lost") if personal else (Mark.X, Mark.O)
    return [Count(first, won), Count("drawn", drawn), Count(last, lost)]


def render(parts: Iterable[Hashable]) -> SafeString:
    # In development, an edited template or catalogue shows at once.
    render_one = _render.__wrapped__ if settings.DEBUG else _render
    language = get_language()
    return SafeString("".join([render_one(part, language) for part in parts]))


@lru_cache(maxsize=4096, typed=True)
def _render(part: Hashable, language: str | None) -> str:
    html = render_to_string(TEMPLATES[type(part)], {"part": part})
    return " ".join(html.split()).replace(" >", ">")
