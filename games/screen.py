"""What the board templates show. Every kind of play describes itself as a Screen."""

from dataclasses import dataclass, field
from typing import NamedTuple

from games import wording
from games.core import notation
from games.core.board import ROWS, SQUARES, Board, Line, Mark
from games.core.game import Game
from games.core.solver import move_value


class Square(NamedTuple):
    number: int
    label: str
    mark: Mark | None
    preview: Mark | None  # the mark that a click would put here
    submits: bool
    gets_reply: bool
    style: str
    hint: str
    starred: bool


class Player(NamedTuple):
    mark: Mark
    role: str
    to_move: bool


class Control(NamedTuple):
    action: str
    label: str
    enabled: bool = True
    primary: bool = False
    switched_on: bool | None = None  # None unless it is a switch


class MoveLink(NamedTuple):
    number: int
    label: str
    current: bool


@dataclass(frozen=True)
class Screen:
    game: Game
    status: str
    step: int | None = None  # set while looking at the game rather than playing it
    plays: tuple[Mark, ...] = ()  # the marks that this viewer controls
    roles: dict[Mark, str] = field(default_factory=dict)
    controls: tuple[Control, ...] = ()
    fields: dict[str, str] = field(default_factory=dict)  # posted along with any button
    spoken: str = ""  # what has just happened, for the live region
    news: str = ""  # shown in place of the last move
    halted: bool = False  # nobody may move, whatever the board says
    resigned: bool = False
    computer_replies: bool = False
    hints: bool = False
    starred: tuple[int, ...] = ()  # squares that would have been better

    @property
    def shown(self) -> Game:
        return self.game if self.step is None else self.game.truncate(self.step)

    @property
    def players(self) -> list[Player]:
        board = self.shown.board
        turn = None if board.outcome or self.halted else board.turn
        return [Player(mark, self.roles.get(mark, ""), mark is turn) for mark in Mark]

    @property
    def rows(self) -> list[list[Square]]:
        shown = self.shown
        return [[self._square(shown, number) for number in row] for row in ROWS]

    @property
    def strikes(self) -> list[str]:
        return _strikes(self.shown.board)

    @property
    def caption(self) -> str:
        return self.news or wording.last_move(self.shown.last_move)

    @property
    def moves_to_review(self) -> str:
        return notation.write(self.game) if self.game.board.outcome or self.resigned else ""

    @property
    def neighbours(self) -> tuple[int, int] | None:
        """The steps before and after this one. At either end, this step stands in."""
        if self.step is None:
            return None
        return max(self.step - 1, 0), min(self.step + 1, self.game.length)

    @property
    def moves(self) -> list[MoveLink]:
        return [
            MoveLink(move.number, wording.list_entry(move), move.number == self.step)
            for move in self.game.moves
        ]

    def _square(self, shown: Game, number: int) -> Square:
        board = shown.board
        may_move = self.step is None and not self.halted and board.turn in self.plays
        playable = may_move and number in board.legal_moves
        styles = []
        if shown.squares[-1:] == (number,):
            styles.append("last")
        if number in _winning_squares(board):
            styles.append("win")
        hint = move_value(board, number) if playable and self.hints else None
        if hint:
            styles.append(f"to-{hint.result.name.lower()}")
        return Square(
            number=number,
            label=wording.square(number, board[number]),
            mark=board[number],
            preview=board.turn if playable else None,
            submits=self.step is None,
            gets_reply=playable and self.computer_replies and not board.play(number).outcome,
            style=" ".join(styles),
            hint=wording.hint(hint) if hint else "",
            starred=number in self.starred,
        )


class Picture(NamedTuple):
    """A small drawing of a board, on a canvas of 30 by 30."""

    label: str
    marks: list[tuple[Mark, int, int, str]]
    strikes: list[str]


def picture(game: Game) -> Picture:
    board = game.board
    winning = _winning_squares(board)
    marks = [
        (mark, *_corner(number), "win" if number in winning else "")
        for number in SQUARES
        if (mark := board[number])
    ]
    return Picture(wording.position(board), marks, _strikes(board))


def _winning_squares(board: Board) -> set[int]:
    return {number for line in board.outcome.lines for number in line} if board.outcome else set()


def _corner(number: int) -> tuple[int, int]:
    row, column = divmod(number - 1, 3)
    return column * 10, row * 10


def _strikes(board: Board) -> list[str]:
    return [_strike(line) for line in board.outcome.lines] if board.outcome else []


def _strike(line: Line) -> str:
    """An SVG path through a line's three squares, reaching a little past the outer marks."""
    (x1, y1), (x2, y2) = _corner(line[0]), _corner(line[-1])
    dx, dy = (x2 - x1) // 20, (y2 - y1) // 20
    return f"M{x1 + 5 - 4 * dx} {y1 + 5 - 4 * dy}l{28 * dx} {28 * dy}"
