from random import Random
from statistics import mean

import pytest

from games.core.board import Mark
from games.core.ultimate.accuracy import accuracy
from games.core.ultimate.board import UltimateGame
from games.core.ultimate.options import assess_checked
from tests.support import soak


def stars_against_random(seed):
    rng, game = Random(seed), UltimateGame()
    while not game.board.outcome:
        best = assess_checked(game.board).best if game.board.turn is Mark.X else None
        game = game.play(best or rng.choice(game.board.legal_moves))
    return game


@pytest.mark.soak
def test_the_stars_make_100_and_random_squares_next_to_nothing():
    games = [stars_against_random(seed) for seed in range(soak.count(8, 200))]
    starred, random = ([accuracy(game, side, Mark.O) for game in games] for side in Mark)
    assert set(starred) - {None} == {100}
    # Luck lifts some above 0, and none can fall below it.
    assert mean(each for each in random if each is not None) < 25


def test_a_side_needs_ten_real_choices():
    game = stars_against_random(0)
    assert [accuracy(game.truncate(moves), Mark.X, None) for moves in (18, 26)] == [None, 100]
