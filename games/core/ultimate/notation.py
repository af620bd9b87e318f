"""A game is written as its squares in the order played, two digits each: `555119`."""

import re
from functools import lru_cache

from games.core.notation import NotationError
from games.core.ultimate.board import UltimateBoard, UltimateGame


@lru_cache
def parse(text: str) -> UltimateGame:
    """Raises NotationError for malformed text and IllegalMoveError for an impossible game."""
    if not re.fullmatch("([1-9][1-9]){0,81}", text):
        raise NotationError(text)
    return UltimateGame(squares_in(text))


def squares_in(text: str) -> tuple[int, ...]:
    """The squares of any part of a game, unchecked."""
    return tuple(map(int, re.findall("..", text)))


def from_number(number: int) -> UltimateGame:
    """Decode a game as old cookies hold it. Raises ArithmeticError if it goes on after its end.

    Each move is a digit: its place, from 1, among the legal moves.
    """
    squares, board = [], UltimateBoard()
    while number:
        choices = board.legal_moves
        number, place = divmod(number - 1, len(choices))
        squares.append(choices[place])
        board = board.play(choices[place])
    return UltimateGame(tuple(squares))
