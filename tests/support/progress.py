"""Games of Ultimate between the computer's levels, as a player's history."""

import time
from random import Random

from games.core.board import Mark
from games.core.opponent import Difficulty
from games.core.ultimate.board import UltimateGame
from games.core.ultimate.opponent import choose_move
from tests.support import games, store


def game_between(level, opponent, seed):
    """The game, and the side that `level` had."""
    side, rng, game = list(Mark)[seed % 2], Random(seed), UltimateGame()
    while not game.board.outcome:
        mover = level if game.board.turn is side else opponent
        game = game.play(choose_move(game.board, Difficulty(mover), rng))
    return game, side


def rated_row(played, accuracy, faults=None):
    """As if a review had found this."""
    row = played.as_row()
    row.accuracy, row.faults, row.is_reviewed = accuracy, faults or {}, True
    row.rated = row.shows_skill and accuracy is not None
    if faults and row.ending == "lost":
        row.deciding_move = int(next(iter(faults)))
    return row


def give_a_rising_trend(visitor, count=24):
    """Against Medium, with made-up findings, so that no review has to run."""
    rng, now, rows = Random(1), int(time.time()) - 100, []
    for number in range(count):
        game, side = game_between("tricky" if number > count / 2 else "medium", "medium", number)
        played_at = now - (count - 1 - number) * 30_000
        played = games.Played(game, Difficulty.MEDIUM, side, played_at=played_at)
        faults = {str(21 + number % 2): "GAVE_FREE_CHOICE", "31": "", "33": "ALLOWED_WIN"}
        rows.append(rated_row(played, 35 + 40 * number // count + rng.randrange(20), faults))
    visitor.open().press("#new")
    store.add(visitor, rows)
    return visitor
