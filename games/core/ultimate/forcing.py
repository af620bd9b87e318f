"""Wins within so many moves, by trying everything. A count of moves is of the winner's own.

Unlike search.py it estimates nothing, so that its "no" is a proof too.
"""

from functools import cache, lru_cache
from typing import NamedTuple

from games.core.board import LINES, Mark
from games.core.ultimate.board import Cells, UltimateBoard
from games.core.ultimate.search import search

NEVER = 99  # marks, for a board that cannot be won any more
GLANCE = 500  # positions


class Verdict(NamedTuple):
    wins: bool
    # What follows: the longest defence up to the win, or else one reply that prevents it.
    line: tuple[int, ...]


@lru_cache(maxsize=1024)  # everyone has the same puzzle
def judge(board: UltimateBoard, square: int, moves: int) -> Verdict:
    """`square` is the first of the moves."""
    after = board.play(square)
    if after.outcome:
        return Verdict(after.outcome.winner is not None, ())
    needed = {}
    for reply in _favourite_first(after):
        needed[reply] = moves_to_win(after.play(reply), moves - 1)
        if not needed[reply]:
            return Verdict(False, (reply,))
    longest = max(needed, key=needed.__getitem__)
    return Verdict(True, (longest, *winning_line(after.play(longest), needed[longest])))


def winning_line(board: UltimateBoard, moves: int) -> tuple[int, ...]:
    """Both sides' squares, where the side to move has a win in so many moves."""
    square = next(square for square in _favourite_first(board) if judge(board, square, moves).wins)
    return square, *judge(board, square, moves).line


def moves_to_win(board: UltimateBoard, most: int) -> int:
    """How many the side to move needs against the best defence. 0 if `most` are not enough."""
    return next((moves for moves in range(1, most + 1) if can_win(board, moves)), 0)


def can_win(board: UltimateBoard, moves: int) -> bool:
    if _marks_needed(board, board.turn) > moves:
        return False
    return any(wins_with(board, square, moves) for square in board.legal_moves)


def wins_with(board: UltimateBoard, square: int, moves: int) -> bool:
    after = board.play(square)
    if _marks_needed(after, board.turn) >= moves:
        return False
    if after.outcome:
        return after.outcome.winner is not None
    return all(can_win(after.play(reply), moves - 1) for reply in after.legal_moves)


def _favourite_first(board: UltimateBoard) -> list[int]:
    """That saves time, and of several refutations gives one that a player would choose."""
    favourite = search(board, GLANCE).square
    return sorted(board.legal_moves, key=lambda square: square != favourite)


def _marks_needed(board: UltimateBoard, mark: Mark) -> int:
    """For three boards in a row, if the other side never got in the way."""
    return _along_a_line(tuple([_in_a_board(small.cells, mark) for small in board.boards]))


@lru_cache(maxsize=4096)
def _along_a_line(needed: tuple[int, ...]) -> int:
    return min(sum(needed[board - 1] for board in line) for line in LINES)


@cache
def _in_a_board(cells: Cells, mark: Mark) -> int:
    lines = [[cells[place - 1] for place in line] for line in LINES]
    if [mark.other] * 3 in lines:
        return NEVER
    return min((line.count(None) for line in lines if mark.other not in line), default=NEVER)
