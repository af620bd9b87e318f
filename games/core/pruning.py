"""What alpha-beta pruning saves minimax. Squares are tried in reading order."""

from functools import cache
from typing import NamedTuple

from games.core import tree
from games.core.board import Board, Mark

BEYOND = 10  # any score


class Search(NamedTuple):
    """The search of one position. O is sure of `alpha` by an earlier move, and X of `beta`."""

    score: int  # or only a bound on it, if a move was skipped
    visited: int  # positions, this one included
    alpha: int
    beta: int
    tried: dict[int, "Search"]  # by square; the other legal ones were cut


@cache
def visited_by_minimax(board: Board) -> int:
    return 1 + sum(visited_by_minimax(board.play(square)) for square in board.legal_moves)


@cache
def alpha_beta(board: Board, alpha: int = -BEYOND, beta: int = BEYOND) -> Search:
    if board.outcome:
        return Search(tree.score(board), 1, alpha, beta, {})
    tried: dict[int, Search] = {}
    low, high = alpha, beta
    for square in board.legal_moves:
        tried[square] = alpha_beta(board.play(square), low, high)
        if board.turn is Mark.O:
            low = max(low, tried[square].score)
        else:
            high = min(high, tried[square].score)
        if low >= high:
            break
    best = max if board.turn is Mark.O else min
    score = best(each.score for each in tried.values())
    return Search(score, 1 + sum(each.visited for each in tried.values()), alpha, beta, tried)
