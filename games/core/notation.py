"""A game is written as its squares in the order played: `14253`."""

import re
from functools import lru_cache

from games.core.board import SQUARES
from games.core.game import AnyGame, Game

NUMBERS = 986_410  # rows of up to nine different squares


class NotationError(ValueError):
    """The text is not a row of the digits 1 to 9."""


@lru_cache(maxsize=4096)
def parse(text: str) -> Game:
    """Raises NotationError for malformed text and IllegalMoveError for an impossible game."""
    if not re.fullmatch("[1-9]*", text):
        raise NotationError(text)
    return Game(tuple(map(int, text)))


def write(game: AnyGame, length: int | None = None) -> str:
    """The whole game, or its first `length` moves."""
    return "".join(map(str, game.squares[:length]))


def to_number(game: Game) -> int:
    """The densest form. Each move is a digit: its place, from 1, among the squares still free."""
    number, weight, free = 0, 1, list(SQUARES)
    for square in game.squares:
        number += (free.index(square) + 1) * weight
        weight *= len(free)
        free.remove(square)
    return number


@lru_cache(maxsize=4096)
def from_number(number: int) -> Game:
    """`number` is below NUMBERS. Raises IllegalMoveError for a game that goes on after its end."""
    squares, free = [], list(SQUARES)
    while number:
        number, place = divmod(number - 1, len(free))
        squares.append(free.pop(place))
    return Game(tuple(squares))
