"""What the board templates show. Every kind of play describes itself as a Screen."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from django.db.models import TextChoices
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.board import pictures, wording
from games.board.cached_parts import Control, Square, Step
from games.board.endings import Told
from games.board.sketches import Sketch
from games.board.variant import AnyVariant, Hints, Part
from games.board.variants import variant_of
from games.board.viewpoint import Viewpoint
from games.core import notation
from games.core.board import Mark, Outcome
from games.core.game import AnyGame, Move
from games.core.solver import result_for
from games.web.refusals import game_over


class Role(TextChoices):
    # Translators: beside the player's own mark
    YOU = "you", gettext_lazy("you")
    # Translators: beside the opponent's mark
    COMPUTER = "computer", gettext_lazy("computer")
    # Translators: beside the online opponent's mark
    FRIEND = "friend", gettext_lazy("friend")
    FREE = "free", gettext_lazy("free seat")


class Player(NamedTuple):
    mark: Mark
    role: Role | None
    to_move: bool
    won: bool
    wins: int | None = None  # in the score, if there is one
    name: str = ""

    @property
    def label(self) -> str:
        return str(Role(self.role).label) if self.role else ""


class Caption(NamedTuple):
    last_move: Move | None
    news: str

    @property
    def text(self) -> str:
        return wording.last_move(self.last_move)


@dataclass(frozen=True)
class Screen:
    game: AnyGame
    status: str
    step: int | None = None  # set while looking at the game rather than playing it
    plays: tuple[Mark, ...] = ()  # the marks that this viewer controls
    roles: dict[Mark, Role] = field(default_factory=dict)
    controls: tuple[Control, ...] = ()
    revision: str = ""
    branch_position: str = ""  # where Play from here starts
    spoken: str = ""  # what has just happened, for the live region
    news: str = ""  # shown in place of the last move
    halted: bool = False  # nobody may move, whatever the board says
    resigned: Mark | None = None
    computer_replies: bool = False
    hints: bool = False
    starred: tuple[int, ...] = ()  # squares that would have been better
    doubtful: tuple[int, ...] = ()  # squares whose marks may be taken back
    sketch: Sketch | None = None
    viewpoint: Viewpoint = field(default_factory=Viewpoint)
    step_query: str = ""  # what links to other steps must keep
    message: str = ""  # what the status means for the viewer
    postscript: str = ""  # a second line for it
    offers: tuple[Control, ...] = ()  # buttons that come and go, in a row of their own
    ending: Told | None = None  # what the board shows of the message
    score: Mapping[Mark | None, int] = field(default_factory=dict)  # games by their winner
    label: str = ""  # what kind of game it is, in place of the draws
    refusal: str = ""  # why the viewer may not move, if the board does not show it
    answer: str = ""  # "right" or "wrong", if the message judges one
    marks_last_move: bool = True
    reviewable: bool = True
    stepped_here: bool = False  # live, but reached by stepping through the moves
    names: Mapping[Mark, str] = field(default_factory=dict)  # shown in place of the roles
    first: Mark = Mark.X  # who stands on the left for a viewer who has no side
    submits: bool = True  # False leaves Enter in a text field to the form's other button

    @cached_property
    def variant(self) -> AnyVariant:
        return variant_of(self.game)

    @cached_property
    def shown(self) -> AnyGame:
        return self.game if self.step is None else self.game.truncate(self.step)

    @cached_property
    def outcome(self) -> Outcome | None:
        return Outcome(self.resigned.other) if self.resigned else self.shown.board.outcome

    @property
    def mood(self) -> str:
        """How the end looks. Where the viewer has no side, anyone's win is a win."""
        if self.outcome is None or self.step is not None:
            return ""
        if self.resigned and not self.viewpoint.side:
            return "draw"  # nothing to cheer, least of all for the one who left
        side = self.viewpoint.side or self.outcome.winner or Mark.X
        return result_for(side, self.outcome).name.lower()

    @property
    def players(self) -> list[Player]:
        turn = None if self.outcome or self.halted else self.shown.board.turn
        winner = self.outcome and self.outcome.winner
        return [
            Player(
                mark,
                self.roles.get(mark),
                mark is turn,
                mark is winner,
                self.score.get(mark),
                self.names.get(mark, ""),
            )
            for mark in (Mark.X, Mark.O)
        ]

    @property
    def standing(self) -> list[Player]:
        """The viewer comes first, so that a score stays in its place when sides are swapped."""
        return sorted(self.players, key=lambda one: (one.role != Role.YOU, one.mark != self.first))

    @property
    def draws(self) -> int:
        return self.score[None]

    @property
    def celebrates(self) -> bool:
        return self.mood == "win" and bool(self.plays) and not self.resigned

    @property
    def drawing(self) -> Sketch | None:
        return self.ending.sketch if self.ending else self.sketch

    @property
    def why_not(self) -> str:
        """The answer to a tap on a square that cannot be played."""
        if self.refusal:
            return self.refusal
        if self.step is not None:
            return _("You are looking back.")
        return str(game_over()) if self.outcome else self.variant.coach.why_not(self.game)

    @property
    def playable(self) -> tuple[int, ...]:
        board = self.shown.board
        may_move = self.step is None and not self.halted and board.turn in self.plays
        return board.legal_moves if may_move else ()

    @cached_property
    def advice(self) -> Hints:
        return self.variant.coach.hints(self.game) if self.hints and self.playable else Hints()

    @property
    def squares(self) -> list[Square]:
        board, grid = self.shown.board, self.variant.grid
        after = {number: board.play(number) for number in self.playable}
        goes_on = {number for number in after if not after[number].outcome}
        last = self.shown.squares[-1:] if self.marks_last_move else ()
        winning = pictures.winning_squares(board)
        return [
            Square(
                number,
                board[number],
                preview=board.turn if number in after else None,
                submits=self.submits and self.step is None,
                gets_reply=self.computer_replies and number in goes_on,
                passes_turn=len(self.plays) == 2 and number in goes_on,
                doubtful=number in self.doubtful,
                ringed=self.ending is not None and number == self.ending.ringed,
                is_last=number in last,
                wins=number in winning,
                starred=number in self.starred or number in self.advice.starred,
                value=self.advice.values.get(number),
                remark=grid.remark(board, number),
                sends_to=grid.open_boards(after[number]) if number in after else "",
            )
            for number in self.variant.squares
        ]

    @property
    def rows(self) -> list[list[Square]]:
        squares = {square.number: square for square in self.squares}
        return [[squares[number] for number in row] for row in self.variant.grid.rows]

    @property
    def backdrop(self) -> Sequence[Part]:
        return self.variant.grid.backdrop(
            self.shown.board, self.step is not None or not self.halted
        )

    @property
    def strikes(self) -> list[str]:
        return pictures.strikes(self.shown.board)

    @property
    def caption(self) -> Caption:
        return Caption(self.shown.last_move, self.news)

    @property
    def moves_to_review(self) -> str:
        over = self.game.board.outcome or self.resigned
        return notation.write(self.game) if over and self.reviewable else ""

    @property
    def review_url(self) -> str:
        return f"{self.variant.review_url(self.game)}?{self.viewpoint.query}"

    @property
    def current_step(self) -> int | None:
        return self.game.length if self.stepped_here else self.step

    @property
    def previous_step(self) -> int:
        return max(self.shown.length - 1, 0)

    @property
    def next_step(self) -> int:
        return min(self.shown.length + 1, self.game.length)

    @property
    def steps(self) -> list[Step]:
        return [
            Step(
                move,
                current=move.number == self.current_step,
                query=self._query(move.number),
                last=move.number == self.game.length,
                in_digits=self.variant.grid.lists_digits,
            )
            for move in self.game.moves
        ]

    @property
    def links_query(self) -> str:
        return self._query(self.game.length)

    def _query(self, step: int) -> str:
        """A link into a game that can change names the moves that it means."""
        return f"moves={notation.write(self.game, step)}&" if self.plays else self.step_query
