"""Wins within so many moves, by trying everything. A count of moves is of the winner's own.

It trusts no estimate, so its "no" is a proof too.
"""

from typing import NamedTuple

from games.core.ultimate.board import UltimateBoard

GLANCE = 500  # positions


class Verdict(NamedTuple):
    wins: bool
    # What follows: the longest defence up to the win, or else one reply that prevents it.
    line: tuple[int, ...]


def judge(board: UltimateBoard, square: int, moves: int) -> Verdict:
    """Whether `square`, as the first of so many moves, forces a win; and the line that follows."""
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
    """The moves that the side to move needs against the best defence, or 0 if more than `most`."""
    return next((moves for moves in range(1, most + 1) if can_win(board, moves)), 0)


def can_win(board: UltimateBoard, moves: int) -> bool:
    from games.core.ultimate.search import forces_win

    return forces_win(board, board.turn, moves)


def wins_with(board: UltimateBoard, square: int, moves: int) -> bool:
    from games.core.ultimate.search import forces_win

    return moves > 0 and forces_win(board.play(square), board.turn, moves - 1)


def _favourite_first(board: UltimateBoard) -> list[int]:
    """The legal squares in an order that gives the refutation which a player would choose."""
    from games.core.ultimate.search import search

    favourite = search(board, GLANCE).square
    return sorted(board.legal_moves, key=lambda square: square != favourite)
