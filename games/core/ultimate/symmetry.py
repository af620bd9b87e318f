"""Turning and mirroring the large board, which does the same to each small one."""

from games.core.symmetry import SYMMETRIES
from games.core.ultimate.board import UltimateBoard


def shape(board: UltimateBoard) -> str:
    """A name that all eight forms of a position share."""
    return min(_written(board, [int(digit) for digit in symmetry]) for symmetry in SYMMETRIES)


def _written(board: UltimateBoard, order: list[int]) -> str:
    """The 81 squares, and then the board to play in, or 0."""
    cells = "".join(board[10 * small + place] or "." for small in order for place in order)
    return f"{cells}{order.index(board.sent_to) + 1 if board.sent_to else 0}"
