"""Minimax with alpha-beta pruning, one move deeper each time, until the positions run out."""

from collections.abc import Sequence
from typing import NamedTuple

from games.core.board import LINES
from games.core.ultimate.board import UltimateBoard
from games.core.ultimate.estimate import chance, free_places, has_line

WIN = 100.0
PARTNERS = [
    [[other - 1 for other in line if other != board] for line in LINES if board in line]
    for board in range(1, 10)
]


class Result(NamedTuple):
    square: int
    score: float
    proven: bool


class _OutOfPositionsError(Exception):
    pass


def search(board: UltimateBoard, squares: Sequence[int], positions: int) -> Result:
    marks = [
        [sum(1 << p for p in range(9) if small.cells[p] is mark) for small in board.boards]
        for mark in (board.turn, board.turn.other)
    ]
    chances = [list(map(chance, marks[side], marks[1 - side])) for side in (0, 1)]
    left, estimated = positions, False

    def after(side: int, b: int, p: int, depth: int, alpha: float, beta: float) -> float:
        nonlocal left, estimated
        left -= 1
        if left < 0 and depth:
            raise _OutOfPositionsError
        mine, theirs, ours, others = marks[side], marks[1 - side], chances[side], chances[1 - side]
        saved = mine[b], ours[b], others[b]
        mine[b] |= 1 << p
        ours[b], others[b] = chance(mine[b], theirs[b]), chance(theirs[b], mine[b])
        sent = bool(free_places(mine[p], theirs[p]))
        boards = [p] if sent else [i for i in range(9) if free_places(mine[i], theirs[i])]
        if ours[b] == 1 and has_line(sum(has_line(mine[i]) << i for i in range(9))):
            score = WIN + depth
        elif not boards:
            score = 0
        elif not depth:
            estimated = True
            score = -0.04 * (not sent) + sum(
                ours[i - 1] * ours[j - 1] * ours[k - 1]
                - others[i - 1] * others[j - 1] * others[k - 1]
                for i, j, k in LINES
            )
        else:
            score = beta
            for i, j in ((i, j) for i in boards for j in free_places(mine[i], theirs[i])):
                score = min(score, -after(1 - side, i, j, depth - 1, -score, -alpha))
                if score <= alpha:
                    break
        mine[b], ours[b], others[b] = saved
        return score

    order, result = list(squares), Result(squares[0], 0, False)
    for depth in range(81):
        best, estimated = Result(order[0], -2 * WIN, False), False
        try:
            for square in order:
                score = after(0, square // 10 - 1, square % 10 - 1, depth, best.score, 2 * WIN)
                if score > best.score:
                    best = Result(square, score, False)
        except _OutOfPositionsError:
            break
        result = best._replace(proven=abs(best.score) >= WIN or not estimated)
        if result.proven:
            break
        order.sort(key=result.square.__ne__)
    return result
