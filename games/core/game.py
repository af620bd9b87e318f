"""A game is its moves; everything else is derived from them."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import reduce
from typing import NamedTuple

from games.core.board import EMPTY_BOARD, Board, Mark


class Move(NamedTuple):
    number: int
    mark: Mark
    square: int


@dataclass(frozen=True)
class Game:
    """Squares in the order played. Raises IllegalMoveError unless they are a legal game."""

    squares: tuple[int, ...] = ()
    board: Board = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "board", reduce(Board.play, self.squares, EMPTY_BOARD))

    @property
    def length(self) -> int:
        return len(self.squares)

    @property
    def moves(self) -> list[Move]:
        numbered = enumerate(self.squares, start=1)
        return [Move(n, Mark.X if n % 2 else Mark.O, square) for n, square in numbered]

    @property
    def last_move(self) -> Move | None:
        if not self.squares:
            return None
        return Move(self.length, self.board.turn.other, self.squares[-1])

    def play(self, square: int) -> Game:
        return Game((*self.squares, square))

    def truncate(self, length: int) -> Game:
        """The game as it stood after its first `length` moves."""
        return Game(self.squares[:length])

    def has_move_by(self, mark: Mark) -> bool:
        return self.length >= (1 if mark is Mark.X else 2)

    def before_last_move_by(self, mark: Mark) -> Game:
        """The game just before `mark`, who must have moved, last did so."""
        return self.truncate(self.length - (2 if self.board.turn is mark else 1))
