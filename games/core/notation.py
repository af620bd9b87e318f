"""A game is written as its squares in the order played: `14253`."""

import re

from games.core.game import Game


class NotationError(ValueError):
    """The text is not a row of the digits 1 to 9."""


def parse(text: str) -> Game:
    """Raises NotationError for malformed text and IllegalMoveError for an impossible game."""
    if not re.fullmatch("[1-9]*", text):
        raise NotationError(text)
    return Game(tuple(map(int, text)))


def write(game: Game) -> str:
    return "".join(map(str, game.squares))
