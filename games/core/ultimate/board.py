"""A position of Ultimate, and what the rules say about it.

Boards and the places in them are numbered 1 to 9 in reading order. A square is two digits, its
board and then its place: 51 is the top left square of the centre board.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from games.core.board import (
    LINES,
    GameOverError,
    IllegalMoveError,
    Line,
    Mark,
    NoSuchSquareError,
    Outcome,
    SquareTakenError,
)
from games.core.game import GameOn

NINE = range(1, 10)
SQUARES = tuple(10 * board + place for board in NINE for place in NINE)

Cells = tuple[Mark | None, ...]


class ClosedBoardError(IllegalMoveError):
    """The square is in a board that has been won."""


class WrongBoardError(IllegalMoveError):
    """The player was sent to another board."""


class SmallBoard(NamedTuple):
    cells: Cells
    winner: Mark | None
    free: tuple[int, ...]  # the places that can be played: none once it is won or full

    def winning_places(self, mark: Mark) -> list[int]:
        """The places that would give `mark` three in a row."""
        return [place for place in self.free if self.with_mark(place, mark).winner]

    def with_mark(self, place: int, mark: Mark) -> SmallBoard:
        return _small((*self.cells[: place - 1], mark, *self.cells[place:]))


@cache
def _small(cells: Cells) -> SmallBoard:
    winner = next((mark for mark in Mark if _lines_of(mark, cells)), None)
    empty = tuple(place for place in NINE if cells[place - 1] is None)
    return SmallBoard(cells, winner, () if winner else empty)


@lru_cache(maxsize=1024)
def _lines_of(mark: Mark, cells: Cells) -> tuple[Line, ...]:
    return tuple(line for line in LINES if all(cells[place - 1] is mark for place in line))


@dataclass(frozen=True)
class UltimateBoard:
    boards: tuple[SmallBoard, ...] = (_small((None,) * 9),) * 9
    turn: Mark = Mark.X
    sent_to: int | None = None  # None if the side to move may choose any open board

    def __getitem__(self, square: int) -> Mark | None:
        board, place = divmod(square, 10)
        return self.boards[board - 1].cells[place - 1]

    @cached_property
    def outcome(self) -> Outcome | None:
        """How the game ended, or None while it goes on. Its lines are lines of boards."""
        mover = self.turn.other
        if lines := _lines_of(mover, tuple([small.winner for small in self.boards])):
            return Outcome(mover, lines)
        return None if any(small.free for small in self.boards) else Outcome(winner=None)

    @property
    def open_boards(self) -> tuple[int, ...]:
        """The boards in which the side to move may play."""
        if self.outcome:
            return ()
        if self.sent_to:
            return (self.sent_to,)
        return tuple(board for board in NINE if self.boards[board - 1].free)

    @property
    def legal_moves(self) -> tuple[int, ...]:
        boards = self.open_boards
        return tuple(
            10 * board + place for board in boards for place in self.boards[board - 1].free
        )

    @property
    def board_winners(self) -> list[int]:
        """The legal squares that win their small board."""
        return [
            10 * board + place
            for board in self.open_boards
            for place in self.boards[board - 1].winning_places(self.turn)
        ]

    def play(self, square: int) -> UltimateBoard:
        """The position after the side to move takes `square`. Raises IllegalMoveError."""
        board, place = divmod(square, 10)
        if board not in self.open_boards or place not in self.boards[board - 1].free:
            raise self._objection_to(square)
        boards = list(self.boards)
        boards[board - 1] = boards[board - 1].with_mark(place, self.turn)
        sent_to = place if boards[place - 1].free else None
        return UltimateBoard(tuple(boards), self.turn.other, sent_to)

    def _objection_to(self, square: int) -> IllegalMoveError:
        if square not in SQUARES:
            return NoSuchSquareError(square)
        if self.outcome:
            return GameOverError(square)
        if self[square]:
            return SquareTakenError(square)
        is_open = self.boards[square // 10 - 1].free
        return WrongBoardError(square) if is_open else ClosedBoardError(square)


@dataclass(frozen=True)
class UltimateGame(GameOn[UltimateBoard]):
    @staticmethod
    def empty_board() -> UltimateBoard:
        return UltimateBoard()
