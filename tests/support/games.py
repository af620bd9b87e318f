"""Seeded games, and sessions that hold them."""

import time
from dataclasses import replace

from games.board.classic import CLASSIC
from games.core.board import Mark
from games.core.opponent import Difficulty
from games.local.past_games import PastGame, fitting
from games.local.records import Record
from games.local.score import Score
from tests.support import cookies


def random_game(rng, length=81, variant=CLASSIC):
    squares, board = [], variant.empty_game.board
    while not board.outcome and len(squares) < length:
        squares.append(rng.choice(board.legal_moves))
        board = board.play(squares[-1])
    return replace(variant.empty_game, squares=tuple(squares))


def random_past(rng, count, variant=CLASSIC):
    """Newest first and of every sort, hours apart."""
    games, now = [], int(time.time()) - 100
    for _ in range(count):
        opponent, practice = rng.choice([*Difficulty, None]), rng.random() < 0.1
        side = rng.choice(list(Mark)) if opponent else Mark.X
        game = random_game(rng, rng.choice([81, 81, 81, 81, 4]), variant)
        now -= rng.randrange(200_000)
        start, assisted = practice * rng.randrange(3), rng.random() < 0.2
        games.append(
            PastGame(game, opponent, side, practice, now, start, assisted, rng.getrandbits(24))
        )
    return games


def give(visitor, games, variant=CLASSIC):
    """Make these the visitor's past games, as if they had been played."""
    visitor.open().press("#new")
    cookies.change_table(visitor, variant, record=record_of(games, variant))
    return visitor


def record_of(games, variant=CLASSIC):
    return Record(score=Score().adding(games), variant=variant).listing(fitting(games))


def put_on_the_board(visitor, moves, variant=CLASSIC):
    """As if these moves had been played."""
    cookies.change_play(visitor, variant, game=variant.parse(str(moves)), unrecorded=True)
