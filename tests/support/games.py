"""Seeded games, and sessions that hold them."""

import time

from games.core import notation
from games.core.board import Mark
from games.core.game import Game
from games.core.opponent import Difficulty
from games.local.past_games import PastGame, fitting
from games.local.records import Record
from games.local.score import Score
from tests.support import cookies


def random_game(rng, length=9):
    game = Game()
    while not game.board.outcome and game.length < length:
        game = game.play(rng.choice(game.board.legal_moves))
    return game


def random_past(rng, count):
    """Newest first and of every sort, hours apart."""
    games, now = [], int(time.time()) - 100
    for _ in range(count):
        opponent, practice = rng.choice([*Difficulty, None]), rng.random() < 0.1
        side = rng.choice(list(Mark)) if opponent else Mark.X
        game = random_game(rng, rng.choice([9, 9, 9, 9, 4]))
        now -= rng.randrange(200_000)
        start, assisted = practice * rng.randrange(3), rng.random() < 0.2
        games.append(
            PastGame(game, opponent, side, practice, now, start, assisted, rng.getrandbits(24))
        )
    return games


def give(visitor, games):
    """Make these the visitor's past games, as if they had been played."""
    visitor.open().press("#new")
    cookies.change(visitor, record=record_of(games))
    return visitor


def record_of(games):
    return Record(score=Score().adding(games)).listing(fitting(games))


def put_on_the_board(visitor, moves):
    """As if these moves had been played."""
    cookies.change_play(visitor, game=notation.parse(str(moves)), unrecorded=True)
