"""SVG geometry: small pictures of a board, and the lines and moves sketched over one."""

from itertools import pairwise
from typing import NamedTuple

from games.board import wording
from games.core.board import SQUARES, Board, Line, Mark
from games.core.forced import clearest, forced_win
from games.core.game import Move, Position
from games.core.review import Judgement, Reason, Verdict
from games.core.solver import Result
from games.core.threats import threats


class Sketch(NamedTuple):
    """Lines and numbered moves that show a reason on a classic board. The canvas: 300 by 300."""

    mark: Mark  # whose lines they are
    lines: tuple[Line, ...]
    moves: tuple[Move, ...] = ()

    @property
    def paths(self) -> list[str]:
        return [_path(*_ends(line[0], line[-1], shorter=-25)) for line in self.lines]

    @property
    def arrows(self) -> list[str]:
        return [arrow_path(*_ends(a.square, b.square, shorter=32)) for a, b in pairwise(self.moves)]

    @property
    def ghosts(self) -> list[tuple[Move, int, int]]:
        return [(move, *corner(move.square, 100)) for move in self.moves]


def sketch_threats(board: Board, mark: Mark) -> Sketch:
    return Sketch(mark, tuple(threat.line for threat in threats(board, mark)))


def sketch_win(board: Board, winner: Mark) -> Sketch:
    moves, open_lines = forced_win(board, winner)
    return Sketch(winner, tuple(threat.line for threat in open_lines), moves)


def sketch_move(before: Board, judgement: Judgement) -> Sketch | None:
    """Show the reason for a verdict, on the position after the move."""
    _, mark, square = judgement.move
    after, reason, result = before.play(square), judgement.reason, judgement.value.result
    if after.outcome:
        return None
    if reason is Reason.MISSED_LINE:
        return sketch_threats(before, mark)
    if reason is Reason.BLOCKED:
        return sketch_threats(before, mark.other)
    if judgement.verdict is Verdict.MISSED_WIN:
        return _missed_win(before, judgement)
    if result is Result.DRAW:
        return None
    return sketch_win(after, mark if result is Result.WIN else mark.other)


def _missed_win(before: Board, judgement: Judgement) -> Sketch | None:
    """Show the win that was missed, by a way that leaves the square just played alone."""
    _, mark, played = judgement.move
    for square in (clearest(before, judgement.better), *judgement.better):
        rest = sketch_win(before.play(square), mark)
        later = [move._replace(number=move.number + 1) for move in rest.moves]
        if played not in [move.square for move in later] + [s for line in rest.lines for s in line]:
            return rest._replace(moves=(Move(1, mark, square), *later))
    return None


def _ends(start: int, end: int, shorter: int) -> tuple[complex, complex]:
    """The ends of a line between two squares' middles, less `shorter` at each end."""
    first, last = (complex(*corner(square, 100)) + 50 + 50j for square in (start, end))
    cut = shorter * (last - first) / abs(last - first)
    return first + cut, last - cut


def arrow_path(tail: complex, tip: complex) -> str:
    back = 7 * (tail - tip) / abs(tail - tip)
    return _path(tail, tip) + _path(tip + back * (1 + 0.7j), tip, tip + back * (1 - 0.7j))


def _path(*points: complex) -> str:
    return "M" + "L".join(f"{point.real:.0f} {point.imag:.0f}" for point in points)


class Thumbnail(NamedTuple):
    """A small picture of a classic board, on a canvas of 30 by 30."""

    board: Board
    new: int | None = None  # a square to pick out
    sketch: Sketch | None = None

    @property
    def label(self) -> str:
        return wording.position(self.board)

    @property
    def marks(self) -> list[tuple[Mark, int, int, bool]]:
        """Each with its x and y, and whether it is in a winning line."""
        winning = winning_squares(self.board)
        return [(mark, *corner(n), n in winning) for n in SQUARES if (mark := self.board[n])]

    @property
    def strikes(self) -> list[str]:
        return strikes(self.board)

    @property
    def new_corner(self) -> tuple[int, int] | None:
        return corner(self.new) if self.new else None


def winning_squares(board: Position) -> set[int]:
    return {number for line in board.outcome.lines for number in line} if board.outcome else set()


def corner(square: int, size: int = 10) -> tuple[int, int]:
    """The x and y of a square's top left, where squares are `size` wide."""
    row, column = divmod(square - 1, 3)
    return column * size, row * size


def strikes(board: Position) -> list[str]:
    """An SVG path through each winning line."""
    return [_strike(line) for line in board.outcome.lines] if board.outcome else []


def _strike(line: Line) -> str:
    """An SVG path through a line's three squares, reaching a little past the outer marks."""
    (x1, y1), (x2, y2) = corner(line[0]), corner(line[-1])
    dx, dy = (x2 - x1) // 20, (y2 - y1) // 20
    return f"M{x1 + 5 - 4 * dx} {y1 + 5 - 4 * dy}l{28 * dx} {28 * dy}"
