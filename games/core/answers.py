"""Why an answer in a lesson is right, or what follows from a wrong one."""

from enum import Enum, auto
from typing import NamedTuple

from games.core import rules_of_thumb
from games.core.board import Board, Line, Mark
from games.core.forced import clearest, forced_win
from games.core.game import Move
from games.core.kinds import right_moves
from games.core.solver import Result, best_moves, move_value
from games.core.threats import threats


class Why(Enum):
    # Right
    COMPLETED = auto()
    BLOCKED = auto()
    FORKED = auto()
    FORCES_FORK = auto()
    TOOK_CENTRE = auto()
    TOOK_CORNER = auto()
    FORCES_BLOCK = auto()  # and that block is no fork
    LEFT_NO_FORK = auto()
    HOLDS_DRAW = auto()  # for no reason that a rule gives
    # Wrong
    WINS_LATER = auto()
    LETS_ESCAPE = auto()
    LOSES_LINE = auto()
    ALLOWS_FORK = auto()
    ALLOWS_TRAP = auto()


class Consequence(NamedTuple):
    why: Why
    mark: Mark  # whose lines they are
    lines: tuple[Line, ...] = ()
    moves: tuple[Move, ...] = ()  # that follow the answer, numbered from 1


def consequence(board: Board, square: int) -> Consequence:
    """Why this answer is right or wrong, in a position that has a Kind."""
    return (_of_right if square in right_moves(board) else _of_wrong)(board, square)


def _of_right(board: Board, square: int) -> Consequence:
    mark, after = board.turn, board.play(square)
    if after.outcome:
        return Consequence(Why.COMPLETED, mark)
    if threats(board, mark.other):
        return Consequence(Why.BLOCKED, mark.other, _lines(board, mark.other))
    if move_value(board, square).result is Result.WIN:
        moves, lines = _way_to_win(after, mark)
        return Consequence(Why.FORCES_FORK if moves else Why.FORKED, mark, lines, moves)
    opening = rules_of_thumb.opening(board)
    if square in opening:
        in_the_centre = square == rules_of_thumb.CENTRE
        return Consequence(Why.TOOK_CENTRE if in_the_centre else Why.TOOK_CORNER, mark)
    if threats(after, mark):
        return Consequence(Why.FORCES_BLOCK, mark, _lines(after, mark), _reply(after))
    # In the opening no square forks yet, so that would be no reason.
    no_fork = not opening and square in rules_of_thumb.leaving_no_fork(board)
    return Consequence(Why.LEFT_NO_FORK if no_fork else Why.HOLDS_DRAW, mark)


def _of_wrong(board: Board, square: int) -> Consequence:
    mark, after, result = board.turn, board.play(square), move_value(board, square).result
    if result is Result.WIN:
        return Consequence(Why.WINS_LATER, mark, _lines(board, mark))
    if result is Result.DRAW:
        return Consequence(Why.LETS_ESCAPE, mark, _lines(after, mark), _reply(after))
    if open_lines := threats(after, mark.other):
        line, winning = open_lines[0]
        return Consequence(Why.LOSES_LINE, mark.other, (line,), (Move(1, mark.other, winning),))
    moves, lines = _way_to_win(after, mark.other)
    why = Why.ALLOWS_FORK if len(moves) == 1 else Why.ALLOWS_TRAP
    return Consequence(why, mark.other, lines, moves)


def _lines(board: Board, mark: Mark) -> tuple[Line, ...]:
    return tuple(threat.line for threat in threats(board, mark))


def _reply(board: Board) -> tuple[Move]:
    return (Move(1, board.turn, clearest(board, best_moves(board))),)


def _way_to_win(board: Board, winner: Mark) -> tuple[tuple[Move, ...], tuple[Line, ...]]:
    moves, open_lines = forced_win(board, winner)
    return moves, tuple(threat.line for threat in open_lines)
