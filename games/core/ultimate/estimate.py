"""What the search believes where it stops: who is likelier to win three boards in a row.

Here boards and places are numbered from 0, and a set of them is a bit mask. The constants were
tuned by self-play.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from math import sqrt

from games.core.board import LINES, Mark
from games.core.ultimate.board import UltimateBoard

# For each board, the other two boards of each line through it.
PARTNERS = [
    [tuple(other - 1 for other in line if other != board) for line in LINES if board in line]
    for board in range(1, 10)
]

OWN_TURN = 0.35  # under a half, so that marks already made count for more than hopes
SKILL = 0.42  # how often a side can afford the best square of a small board
LEAST_CHANCE = 0.025  # of a board that can still be won at all

# It pays to have the move, so the prospects of the side to move are multiplied by its initiative.
# That grows with the squares to choose from, and with the lines through the board.
INITIATIVE_OF_CHOICE = 0.48
INITIATIVE_OF_BOARD = [0.11 * len(lines) - 0.3 for lines in PARTNERS]
FREE_INITIATIVE = 1.95
FREE_BONUS = 0.13


@dataclass(frozen=True, slots=True, eq=False)
class View:
    """A small board as one side sees it. There is one object for each arrangement of marks."""

    our_chance: float
    their_chance: float
    won: bool
    can_win: bool  # with one move
    initiative: float
    # The place, the board afterwards in our view and in theirs, and the change in either chance.
    moves: tuple[tuple[int, View, View, float, float], ...]


def views(board: UltimateBoard, mark: Mark) -> list[View]:
    def places(cells: Sequence[Mark | None], owner: Mark) -> int:
        return sum(1 << place for place, cell in enumerate(cells) if cell is owner)

    return [_view(places(b.cells, mark), places(b.cells, mark.other)) for b in board.boards]


def prospects(boards: Sequence[View]) -> float:
    """The sum over the eight lines of the chance to win all three boards. 0 if none is left."""
    chances = [view.our_chance for view in boards]
    return sum(chances[a - 1] * chances[b - 1] * chances[c - 1] for a, b, c in LINES)


@cache
def has_line(mask: int) -> bool:
    return any(all(mask >> place - 1 & 1 for place in line) for line in LINES)


@cache
def _view(ours: int, theirs: int) -> View:
    our_chance, their_chance = _hopeful_chance(ours, theirs), _hopeful_chance(theirs, ours)
    moves = []
    for place in _free_places(ours, theirs):
        after, reverse = _view(ours | 1 << place, theirs), _view(theirs, ours | 1 << place)
        changes = after.our_chance - our_chance, after.their_chance - their_chance
        moves.append((place, after, reverse, *changes))
    can_win = any(after.won for _, after, *_ in moves)
    initiative = INITIATIVE_OF_CHOICE * sqrt(len(moves))
    return View(our_chance, their_chance, has_line(ours), can_win, initiative, tuple(moves))


def _hopeful_chance(ours: int, theirs: int) -> float:
    chance = _chance(ours, theirs)
    return chance and LEAST_CHANCE + (1 - LEAST_CHANCE) * chance


@cache
def _chance(ours: int, theirs: int) -> float:
    """Of winning a small board, if chance decides who moves there next, and how well."""
    free = _free_places(ours, theirs)
    if not free:
        return float(has_line(ours))
    after_ours = [_chance(ours | 1 << place, theirs) for place in free]
    after_theirs = [_chance(ours, theirs | 1 << place) for place in free]
    if_we_move = SKILL * max(after_ours) + (1 - SKILL) * sum(after_ours) / len(free)
    if_they_move = SKILL * min(after_theirs) + (1 - SKILL) * sum(after_theirs) / len(free)
    return OWN_TURN * if_we_move + (1 - OWN_TURN) * if_they_move


def _free_places(ours: int, theirs: int) -> list[int]:
    if has_line(ours) or has_line(theirs):
        return []
    return [place for place in range(9) if not (ours | theirs) >> place & 1]
