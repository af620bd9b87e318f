"""A game is its moves; everything else is derived from them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, Protocol, Self, TypeVar

from games.core.board import EMPTY_BOARD, Board, Mark, Outcome


class Position(Protocol):
    """What a game needs of its board. A square is a number, in either game."""

    @property
    def turn(self) -> Mark: ...

    @property
    def outcome(self) -> Outcome | None: ...

    @property
    def legal_moves(self) -> tuple[int, ...]: ...

    def __getitem__(self, square: int) -> Mark | None: ...

    def play(self, square: int) -> Self: ...


BoardT_co = TypeVar("BoardT_co", bound=Position, covariant=True)


class Move(NamedTuple):
    number: int
    mark: Mark
    square: int


@dataclass(frozen=True)
class GameOn(Generic[BoardT_co]):
    """Squares in the order played. Raises IllegalMoveError unless they are a legal game."""

    squares: tuple[int, ...] = ()
    board: BoardT_co = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        *_, latest = self.boards()
        object.__setattr__(self, "board", latest)

    @staticmethod
    def empty_board() -> BoardT_co:
        raise NotImplementedError

    def boards(self) -> Iterator[BoardT_co]:
        """The empty board, and the position after each move."""
        yield (board := self.empty_board())
        for square in self.squares:
            yield (board := board.play(square))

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

    def play(self, square: int) -> Self:
        return type(self)((*self.squares, square))

    def truncate(self, length: int) -> Self:
        """The game as it stood after its first `length` moves."""
        return type(self)(self.squares[:length])

    def before_last_move(self) -> Self:
        """The game less its last move. An empty one stays as it is."""
        return self.truncate(self.length - 1)

    def has_move_by(self, mark: Mark) -> bool:
        return self.length >= (1 if mark is Mark.X else 2)

    def before_last_move_by(self, mark: Mark) -> Self:
        """The game just before `mark`, who must have moved, last did so."""
        return self.truncate(self.length - (2 if self.board.turn is mark else 1))


AnyGame = GameOn[Position]
GameT = TypeVar("GameT", bound=AnyGame)


@dataclass(frozen=True)
class Game(GameOn[Board]):
    """The classic game."""

    @staticmethod
    def empty_board() -> Board:
        return EMPTY_BOARD
