"""What stands around a board: the score, the commentary, the buttons and the list of moves."""

from typing import NamedTuple, TypedDict

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy, pgettext

from games.board import wording
from games.board.diagram import Diagram
from games.board.variants import AnyVariant, variant_of
from games.core import notation
from games.core.board import Mark
from games.core.game import AnyGame, Move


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


class Scoreboard(NamedTuple):
    """The two players and their score, for board/scoreboard.html.

    The viewer is on the left, so that a score stays in its place when sides are swapped.
    """

    left: Contestant
    right: Contestant
    turn: Mark | None
    draws: int | None = None  # None if there is no score
    label: str = ""  # what kind of game it is, in place of the score


class Link(NamedTuple):
    id: str
    url: str
    label: str
    swaps: bool = False  # it leads to the same page in another state


class Commentary(NamedTuple):
    """What a page says about its board, for board/commentary.html."""

    status: str  # in the same few words on every page
    message: str = ""  # the large line: what the status means for the viewer
    detail: str = ""  # the small line
    links: tuple[Link, ...] = ()  # after it
    aside: str = ""  # something else that the viewer should know
    offers_continue: bool = False  # after it
    offers_rules: bool = False  # at the small line's end
    announcement: str = ""  # what has just happened, for screen readers


def review_link(url: str) -> Link:
    return Link("review", url, pgettext("noun", "Review"))


class Button(NamedTuple):
    """A submit button that posts its action as `do`."""

    action: TextChoices
    enabled: bool = True
    primary: bool = False
    switched_on: bool | None = None  # None unless it is a switch
    passes_turn: bool = False  # two players at this device may move straight after it
    takes_focus: bool = False  # as an answer to the message


class Step(NamedTuple):
    """An entry in the list of moves."""

    move: Move
    current: bool
    query: str = ""  # what its link carries besides the step
    in_digits: bool = False

    @property
    def label(self) -> str:
        return wording.list_entry(self.move)


class Navigation(NamedTuple):
    """The list of moves and the arrows that step through it, for board/navigation.html."""

    game: AnyGame
    current: int | None  # how many moves are shown, or None if nobody has stepped
    query: str = ""  # what every link must keep, with an "&" at its end
    game_can_change: bool = False  # so that each link names the moves that it means

    @property
    def steps(self) -> list[Step]:
        in_digits = variant_of(self.game).grid.lists_digits
        return [
            Step(
                move,
                current=move.number == self.current,
                query=self._query(move.number),
                in_digits=in_digits,
            )
            for move in self.game.moves
        ]

    @property
    def is_at_start(self) -> bool:
        return self.current == 0

    @property
    def is_at_end(self) -> bool:
        return self.current in (None, self.game.length)

    @property
    def previous_url(self) -> str:
        return self._url(max((self.current or 0) - 1, 0))

    @property
    def next_url(self) -> str:
        return self._url(min((self.current or 0) + 1, self.game.length))

    def _url(self, step: int) -> str:
        return f"?{self._query(self.game.length)}step={step}"

    def _query(self, step: int) -> str:
        moves = f"moves={notation.write(self.game, step)}&" if self.game_can_change else ""
        return self.query + moves


class BoardContext(TypedDict):
    """What board/layout.html needs. The context of each page with a board extends it."""

    variant: AnyVariant
    diagram: Diagram | None
    commentary: Commentary
