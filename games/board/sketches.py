"""What is drawn over a board to show a reason: lines, and moves to come. The canvas is 300 wide."""

from itertools import pairwise
from typing import NamedTuple

from games.core.board import Board, Line, Mark
from games.core.forced import clearest, forced_win
from games.core.game import Move
from games.core.review import Judgement, Reason, Verdict
from games.core.solver import Result
from games.core.threats import threats


class Sketch(NamedTuple):
    mark: Mark  # whose lines they are
    lines: tuple[Line, ...]
    moves: tuple[Move, ...] = ()

    @property
    def paths(self) -> list[str]:
        return [_path(*_ends(line[0], line[-1], shorter=-25)) for line in self.lines]

    @property
    def arrows(self) -> list[str]:
        return [arrow(*_ends(a.square, b.square, shorter=32)) for a, b in pairwise(self.moves)]

    @property
    def ghosts(self) -> list[tuple[Move, int, int]]:
        return [(move, *_corner(move.square)) for move in self.moves]


def of_threats(board: Board, mark: Mark) -> Sketch:
    return Sketch(mark, tuple(threat.line for threat in threats(board, mark)))


def of_win(board: Board, winner: Mark) -> Sketch:
    moves, open_lines = forced_win(board, winner)
    return Sketch(winner, tuple(threat.line for threat in open_lines), moves)


def of_move(before: Board, judgement: Judgement) -> Sketch | None:
    """The reason for a verdict, to draw on the position after the move."""
    _, mark, square = judgement.move
    after, reason, result = before.play(square), judgement.reason, judgement.value.result
    if after.outcome:
        return None
    if reason is Reason.MISSED_LINE:
        return of_threats(before, mark)
    if reason is Reason.BLOCKED:
        return of_threats(before, mark.other)
    if judgement.verdict is Verdict.MISSED_WIN:
        return _missed_win(before, judgement)
    if result is Result.DRAW:
        return None
    return of_win(after, mark if result is Result.WIN else mark.other)


def _missed_win(before: Board, judgement: Judgement) -> Sketch | None:
    """Only a way that leaves the square just played alone can be drawn."""
    _, mark, played = judgement.move
    for square in (clearest(before, judgement.better), *judgement.better):
        rest = of_win(before.play(square), mark)
        later = [move._replace(number=move.number + 1) for move in rest.moves]
        if played not in [move.square for move in later] + [s for line in rest.lines for s in line]:
            return rest._replace(moves=(Move(1, mark, square), *later))
    return None


def _corner(square: int) -> tuple[int, int]:
    row, column = divmod(square - 1, 3)
    return column * 100, row * 100


def _ends(start: int, end: int, shorter: int) -> tuple[complex, complex]:
    """From the middle of one square to another's, less so much at each end."""
    first, last = (complex(*_corner(square)) + 50 + 50j for square in (start, end))
    cut = shorter * (last - first) / abs(last - first)
    return first + cut, last - cut


def arrow(tail: complex, tip: complex) -> str:
    back = 7 * (tail - tip) / abs(tail - tip)
    return _path(tail, tip) + _path(tip + back * (1 + 0.7j), tip, tip + back * (1 - 0.7j))


def _path(*points: complex) -> str:
    return "M" + "L".join(f"{point.real:.0f} {point.imag:.0f}" for point in points)
