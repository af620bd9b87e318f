"""What the search believes where it stops: who is likelier to win three boards in a row.

A *view* is a small board as one side sees it. It is written as a number in base 3, with a digit for
each place: 0 if it is empty, 1 for our mark and 2 for theirs. That number is its row in `VIEWS`,
which holds all that the search knows of small boards.

Here boards and places are numbered from 0. The constants were tuned by self-play. Sums are taken
with `reduce`, as `sum` rounds differently from one version of Python or NumPy to the next.
"""

from collections.abc import Sequence
from functools import lru_cache, reduce
from operator import add
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.core.board import LINES, Mark
from games.core.ultimate.board import Cells, UltimateBoard

OWN_TURN = 0.35  # under a half, so that marks already made count for more than hopes
SKILL = 0.42  # how often a side can afford the best square of a small board
LEAST_CHANCE = 0.025  # of a board that can still be won at all
NEVER = 99  # marks, for a board that cannot be won any more

# It pays to have the move, so the prospects of the side to move are multiplied by its initiative.
# That grows with the squares to choose from, and with the lines through the board.
INITIATIVE_OF_CHOICE = 0.48
INITIATIVE_OF_BOARD = [0.11 * sum(board in line for line in LINES) - 0.3 for board in range(1, 10)]
FREE_INITIATIVE = 1.95
FREE_BONUS = 0.13

MOVE = np.dtype(
    [
        ("our_change", float),  # in our chance
        ("their_change", float),
        ("after", np.uint16),  # the view afterwards
        ("reverse", np.uint16),  # the same, as the other side sees it
        ("place", np.uint8),
        ("wins_board", bool),
    ],
    align=True,
)
VIEW = np.dtype(
    [
        ("our_chance", float),  # of winning this board
        ("their_chance", float),
        ("marks_needed", np.uint8),  # to win it, if the other side never got in the way
        ("move_count", np.uint8),
        ("bonus", float),  # for being sent here
        ("initiative", float, 9),  # if we are sent here, by where this board lies
        ("moves", MOVE, 9),
    ],
    align=True,
)


def views(board: UltimateBoard, mark: Mark) -> list[int]:
    return [_view(small.cells, mark) for small in board.boards]


def prospects(boards: Sequence[int]) -> float:
    """The sum over the eight lines of the chance to win all three boards. 0 if none is left."""
    chances: list[float] = VIEWS["our_chance"][list(boards)].tolist()
    return reduce(add, [chances[a - 1] * chances[b - 1] * chances[c - 1] for a, b, c in LINES])


def gain(board: UltimateBoard, square: int) -> float:
    """What a square does for the side to move within its own small board."""
    view = VIEWS[views(board, board.turn)[square // 10 - 1]]
    move = next(move for move in view["moves"] if move["place"] == square % 10 - 1)
    return float(move["wins_board"] + move["our_change"] - move["their_change"])


@lru_cache(maxsize=1024)
def _view(cells: Cells, mark: Mark) -> int:
    return sum(3**place * (1 if cell is mark else 2) for place, cell in enumerate(cells) if cell)


def _all_views() -> NDArray[np.void]:
    """Each array here has a row for each view."""
    place_values, numbers = 3 ** np.arange(9), np.arange(3**9)[:, None]
    digits = numbers // place_values % 3
    reverse = -digits % 3 @ place_values
    lines = digits[:, np.array(LINES) - 1]
    needed = np.where((lines == 2).any(2), NEVER, (lines == 0).sum(2)).min(1)
    won, lost = needed == 0, needed[reverse] == 0
    free = (digits == 0) & ~(won | lost)[:, None]
    after, count = numbers + free * place_values, free.sum(1)
    chance = _chances(won, free, after, numbers + 2 * free * place_values)

    table = np.zeros(len(numbers), VIEW)
    table["our_chance"], table["their_chance"] = chance, chance[reverse]
    table["marks_needed"], table["move_count"] = np.where(lost, NEVER, needed), count
    table["initiative"] = INITIATIVE_OF_CHOICE * np.sqrt(count)[:, None] + INITIATIVE_OF_BOARD
    table["initiative"][count == 0], table["bonus"][count == 0] = FREE_INITIATIVE, FREE_BONUS
    moves = table["moves"]
    moves["place"] = np.argsort(~free, kind="stable")  # the free ones first
    moves["after"] = np.take_along_axis(after, moves["place"], 1)
    moves["reverse"], moves["wins_board"] = reverse[moves["after"]], won[moves["after"]]
    moves["our_change"] = chance[moves["after"]] - chance[:, None]
    moves["their_change"] = chance[moves["reverse"]] - chance[reverse, None]
    return table


def _chances(
    won: NDArray[Any], free: NDArray[Any], after_ours: NDArray[Any], after_theirs: NDArray[Any]
) -> NDArray[Any]:
    """Of winning each small board, if luck decides who moves there next, and how well."""
    chance = won.astype(float)
    for count in range(1, 10):  # of free places; a move leads to a view with fewer
        rows = free.sum(1) == count
        ours = chance[after_ours[rows][free[rows]]].reshape(-1, count).T
        theirs = chance[after_theirs[rows][free[rows]]].reshape(-1, count).T
        if_we_move = SKILL * ours.max(0) + (1 - SKILL) * reduce(add, ours) / count
        if_they_move = SKILL * theirs.min(0) + (1 - SKILL) * reduce(add, theirs) / count
        chance[rows] = OWN_TURN * if_we_move + (1 - OWN_TURN) * if_they_move
    return np.where(chance, LEAST_CHANCE + (1 - LEAST_CHANCE) * chance, 0)


VIEWS = _all_views()
