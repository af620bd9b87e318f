"""A position, and what the rules say about it."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from functools import cache, cached_property

Line = tuple[int, int, int]

SQUARES = range(1, 10)
LINES = ((1, 2, 3), (4, 5, 6), (7, 8, 9), (1, 4, 7), (2, 5, 8), (3, 6, 9), (1, 5, 9), (3, 5, 7))


class Mark(StrEnum):
    X = "X"
    O = "O"

    @property
    def other(self) -> Mark:
        return Mark.O if self is Mark.X else Mark.X


class IllegalMoveError(ValueError):
    """The rules do not allow this move."""

    def __init__(self, square: int) -> None:
        super().__init__(square)
        self.square = square


class NoSuchSquareError(IllegalMoveError):
    pass


class SquareTakenError(IllegalMoveError):
    pass


class GameOverError(IllegalMoveError):
    pass


@dataclass(frozen=True)
class Outcome:
    """How a game ended. A draw has no winner; one move can complete two lines."""

    winner: Mark | None
    lines: tuple[Line, ...] = ()

    @property
    def loser(self) -> Mark | None:
        return self.winner.other if self.winner else None


@dataclass(frozen=True)
class Board:
    """Nine squares, numbered 1 to 9 in reading order."""

    cells: tuple[Mark | None, ...] = (None,) * 9

    def __getitem__(self, square: int) -> Mark | None:
        return self.cells[square - 1]

    @cached_property
    def turn(self) -> Mark:
        """Who moves next, were the game to go on."""
        return Mark.X if self.cells.count(None) % 2 else Mark.O

    @cached_property
    def outcome(self) -> Outcome | None:
        """How the game ended, or None while it goes on."""
        mover = self.turn.other
        lines = tuple(line for line in LINES if all(self[square] is mover for square in line))
        if lines:
            return Outcome(mover, lines)
        return None if None in self.cells else Outcome(winner=None)

    @cached_property
    def legal_moves(self) -> tuple[int, ...]:
        if self.outcome:
            return ()
        return tuple(square for square in SQUARES if self[square] is None)

    def play(self, square: int) -> Board:
        """The position after the side to move takes `square`. Raises IllegalMoveError."""
        if square in self._successors:
            return self._successors[square]
        if square not in SQUARES:
            raise NoSuchSquareError(square)
        raise GameOverError(square) if self.outcome else SquareTakenError(square)

    @cached_property
    def _successors(self) -> dict[int, Board]:
        return {
            square: _shared((*self.cells[: square - 1], self.turn, *self.cells[square:]))
            for square in self.legal_moves
        }


# One object for each position, so that its properties are worked out once.
_shared = cache(Board)
EMPTY_BOARD = Board()
