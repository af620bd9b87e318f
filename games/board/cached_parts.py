"""The pieces that a page has many of: squares, buttons, list entries and thumbnails.

They recur, so each is rendered once per language, which halves the cost of a move and of History.
A part's template can use nothing but the part, as `part`.
"""

from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache
from itertools import compress
from typing import NamedTuple, TypeVar

from django.conf import settings
from django.db.models import TextChoices
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.board import wording
from games.core.board import Mark
from games.core.game import Move
from games.core.solver import Value

Part = TypeVar("Part", bound=type)

TEMPLATES: dict[type, str] = {}


def drawn_by(template: str) -> Callable[[Part], Part]:
    def register(kind: Part) -> Part:
        TEMPLATES[kind] = template
        return kind

    return register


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
    ringed: bool = False  # it wins, or blocks a win
    blamed: bool = False  # the game was lost by playing it
    retried: bool = False  # it was played here last time
    shows_number: bool = False
    is_covered: bool = False  # by the large mark of a won board
    remark: str = ""  # on that
    sends_to: str = ""  # the boards in which it would let the other side play

    @property
    def styles(self) -> str:
        applies = {
            "last": self.is_last,
            "win": self.wins,
            "doubtful": self.doubtful,
            "ringed": self.ringed,
            "blamed": self.blamed,
            "retried": self.retried,
            "covered": self.is_covered,
        }
        return " ".join(compress(applies, applies.values()))

    @property
    def label(self) -> str:
        advice = self.hint or (_("better move") if self.starred else "")
        return ", ".join(
            filter(None, [wording.square(self.number, self.mark), self.remark, advice])
        )

    @property
    def hint(self) -> str:
        return wording.hint(self.value) if self.value else ""


@drawn_by("board/cached_parts.html#control")
class Control(NamedTuple):
    action: TextChoices
    enabled: bool = True
    primary: bool = False
    switched_on: bool | None = None  # None unless it is a switch
    passes_turn: bool = False  # two players at this device may move straight after it
    takes_focus: bool = False  # as an answer to the message

    @property
    def label(self) -> str:
        return str(self.action.label)


@drawn_by("board/cached_parts.html#step")
class Step(NamedTuple):
    """An entry in the list of moves."""

    move: Move
    current: bool
    query: str = ""  # what its link carries besides the step
    in_digits: bool = False

    @property
    def label(self) -> str:
        return wording.list_entry(self.move)


@drawn_by("board/cached_parts.html#entry")
class Entry(Step):
    """The same, in a list that has no links."""


def render(parts: Iterable[tuple[Hashable, ...]]) -> SafeString:
    # In development, an edited template or catalogue shows at once.
    render_one = _render.__wrapped__ if settings.DEBUG else _render
    language = get_language()
    return SafeString("".join([render_one(type(part), language, *part) for part in parts]))


@lru_cache(maxsize=8192, typed=True)  # members of two enums can be equal, and differ only in type
def _render(kind: type, language: str | None, *fields: Hashable) -> str:
    html = render_to_string(TEMPLATES[kind], {"part": kind(*fields)})
    return " ".join(html.split()).replace(" >", ">")
