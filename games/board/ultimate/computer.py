"""Asking Ultimate's computer, which thinks in another process. Both raise BusyError."""

from functools import lru_cache
from random import Random

from games.core.opponent import Difficulty
from games.core.ultimate import opponent
from games.core.ultimate.board import UltimateGame
from games.web.thinking import think


def choose_move(game: UltimateGame, difficulty: Difficulty, rng: Random) -> int:
    if not game.squares:  # this takes no search, so a new game is never refused
        return opponent.choose_move(game.board, difficulty, rng)
    return think(opponent.choose_move, game.board, difficulty, Random(rng.random()))


@lru_cache(maxsize=1024)
def hint(game: UltimateGame) -> int:
    """What Hard would take. The seed is fixed, so that a reload shows the same square."""
    return choose_move(game, Difficulty.HARD, Random(0))
