"""The board as board/diagram.html shows it: its squares, what a tap does, and annotations."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import compress
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.board import drawing, wording
from games.board.drawing import Sketch
from games.board.explanations import EndingSummary
from games.board.variants import Component, variant_of
from games.core.board import Mark, Outcome
from games.core.game import AnyGame
from games.core.solver import Result, Value, result_for
from games.web.refusals import GAME_OVER


class Square(NamedTuple):
    """One square, with all that board/square.html needs."""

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
    remark: str = ""  # the same in words, for screen readers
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


class Input(NamedTuple):
    """What a tap on a square does."""

    marks: tuple[Mark, ...] = ()  # those that the viewer may play
    refusal: str = ""  # why they may not, if the board does not show it
    computer_replies: bool = False
    submits: bool = True  # whether a square posts the form, so that a refusal needs no script


class Annotations(NamedTuple):
    """What is drawn on the position."""

    ringed: Container[int | None] = ()  # squares that win, or block a win
    blamed: int | None = None  # the mark that lost the game
    retried: int | None = None  # what was played here last time
    starred: tuple[int, ...] = ()
    doubtful: tuple[int, ...] = ()  # marks that may be taken back
    values: Mapping[int, Value] = {}  # what each square leads to
    sketch: Sketch | None = None
    last_move: bool = True
    open_boards: bool = True
    coordinates: bool = False  # for a list that names the squares by number

    @classmethod
    def of_ending(cls, ending: EndingSummary) -> "Annotations":
        return cls((ending.ringed,), ending.blamed, sketch=ending.sketch)


class Mood(NamedTuple):
    """How the end of a game looks and sounds."""

    result: Result
    celebrates: bool = False

    @classmethod
    def of(cls, outcome: Outcome, side: Mark | None, *, is_earned: bool) -> "Mood":
        """The mood for the player of `side`. Without a side, anyone's win is a win."""
        result = result_for(side or outcome.winner or Mark.X, outcome)
        return cls(result, celebrates=is_earned and result is Result.WIN)


@dataclass(frozen=True)
class Diagram:
    """A position to show. `rows` gives its squares."""

    game: AnyGame  # up to the position shown
    input: Input = field(default_factory=Input)
    annotations: Annotations = field(default_factory=Annotations)
    mood: Mood | None = None

    @property
    def rows(self) -> list[list[Component]]:
        board, grid, notes = self.game.board, variant_of(self.game).grid, self.annotations
        playable = board.legal_moves if board.turn in self.input.marks else ()
        after = {number: board.play(number) for number in playable}
        goes_on = {number for number in after if not after[number].outcome}
        last = self.game.squares[-1:] if notes.last_move else ()
        winning = drawing.winning_squares(board)

        def square(number: int) -> Square:
            remark = grid.remark(board, number)
            return Square(
                number,
                board[number],
                preview=board.turn if number in after else None,
                submits=self.input.submits,
                gets_reply=self.input.computer_replies and number in goes_on,
                passes_turn=len(self.input.marks) == 2 and number in goes_on,
                doubtful=number in notes.doubtful,
                ringed=number in notes.ringed,
                blamed=number == notes.blamed,
                retried=number == notes.retried,
                shows_number=notes.coordinates and grid.lists_digits,
                is_last=number in last,
                wins=number in winning,
                starred=number in notes.starred,
                value=notes.values.get(number),
                is_covered=bool(remark),
                remark=remark,
                sends_to=grid.open_boards(after[number]) if number in after else "",
            )

        return [[self.decorate(square(number)) for number in row] for row in grid.rows]

    def decorate(self, square: Square) -> Component:
        """A hook for a subclass that shows more on a square."""
        return square

    @property
    def overlays(self) -> Sequence[Component]:
        return variant_of(self.game).grid.overlays(self.game.board, self.annotations.open_boards)

    @property
    def strikes(self) -> list[str]:
        return drawing.strikes(self.game.board)

    @property
    def refusal(self) -> str:
        """The answer to a tap on a square that cannot be played."""
        if self.input.refusal:
            return self.input.refusal
        if self.mood or self.game.board.outcome:
            return str(GAME_OVER)
        return variant_of(self.game).coach.why_not(self.game)


def looking_back() -> Input:
    """The Input of a position that is shown and not played."""
    return Input(refusal=_("You are looking back."), submits=False)
