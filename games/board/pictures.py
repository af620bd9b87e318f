"""The geometry of a drawn board."""

from typing import NamedTuple

from games.board import wording
from games.board.cached_parts import drawn_by
from games.board.sketches import Sketch
from games.core.board import SQUARES, Board, Line, Mark
from games.core.game import Game, Position


class Picture(NamedTuple):
    """A small drawing of a board, on a canvas of 30 by 30."""

    label: str
    marks: list[tuple[Mark, int, int, str]]
    strikes: list[str]


@drawn_by("board/picture.html")
class Thumbnail(NamedTuple):
    board: Board
    new: int | None = None  # a square to pick out
    sketch: Sketch | None = None

    @property
    def picture(self) -> Picture:
        return _picture(self.board)

    @property
    def new_corner(self) -> tuple[int, int] | None:
        return corner(self.new) if self.new else None


def picture(game: Game) -> Picture:
    return _picture(game.board)


def _picture(board: Board) -> Picture:
    winning = winning_squares(board)
    marks = [
        (mark, *corner(number), "win" if number in winning else "")
        for number in SQUARES
        if (mark := board[number])
    ]
    return Picture(wording.position(board), marks, strikes(board))


def winning_squares(board: Position) -> set[int]:
    return {number for line in board.outcome.lines for number in line} if board.outcome else set()


def corner(number: int) -> tuple[int, int]:
    row, column = divmod(number - 1, 3)
    return column * 10, row * 10


def strikes(board: Position) -> list[str]:
    return [_strike(line) for line in board.outcome.lines] if board.outcome else []


def _strike(line: Line) -> str:
    """An SVG path through a line's three squares, reaching a little past the outer marks."""
    (x1, y1), (x2, y2) = corner(line[0]), corner(line[-1])
    dx, dy = (x2 - x1) // 20, (y2 - y1) // 20
    return f"M{x1 + 5 - 4 * dx} {y1 + 5 - 4 * dy}l{28 * dx} {28 * dy}"
