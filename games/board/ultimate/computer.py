"""Asking Ultimate's computer, which thinks in another process. Both raise BusyError."""

from random import Random

from games.assessments.store import StoringAssessor
from games.core.opponent import Difficulty
from games.core.ultimate import opponent
from games.core.ultimate.analysis import DEEP
from games.core.ultimate.board import UltimateGame
from games.web.thinking import think


def choose_move(game: UltimateGame, difficulty: Difficulty, rng: Random) -> int:
    if not game.squares:  # this takes no search, so a new game is never refused
        return opponent.choose_move(game.board, difficulty, rng)
    return think(opponent.choose_move, game.board, difficulty, Random(rng.random()))


def hint(game: UltimateGame) -> int:
    """The square that the review and the analysis board star too."""
    [assessment] = StoringAssessor(think)([game.board], DEEP)
    return assessment.line[0]
