"""Seeded games, and giving them to a visitor."""

import time
from dataclasses import replace
from datetime import UTC, datetime
from typing import NamedTuple

from games.board.variants import CLASSIC, Versus
from games.core.board import Mark
from games.core.opponent import Difficulty
from games.local.play import Play
from games.players import records
from games.players.models import PastGame
from tests.support import store


class Played(NamedTuple):
    game: object
    opponent: Difficulty | None
    side: Mark
    practice: bool = False
    played_at: float = 1
    start: int = 0
    assisted: bool = False

    def as_row(self):
        same = {name: getattr(self, name) for name in ("practice", "start", "assisted")}
        moment = datetime.fromtimestamp(self.played_at, UTC)
        return PastGame.of(self.game, Versus.of(self.opponent), self.side, played_at=moment, **same)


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
        opponent, practice = rng.choice([*variant.levels, None]), rng.random() < 0.1
        side = rng.choice(list(Mark)) if opponent else Mark.X
        game = random_game(rng, rng.choice([81, 81, 81, 81, 4]), variant)
        now -= rng.randrange(200_000)
        start, assisted = practice * rng.randrange(3), rng.random() < 0.2
        games.append(Played(game, opponent, side, practice, now, start, assisted))
    return games


def give(visitor, games):
    """Add these to the visitor's past games, as if they had been played."""
    visitor.open().press("#new")
    rows = [each.as_row() for each in games]
    store.add(visitor, rows[::-1])
    _add_mistakes(visitor, rows)
    return visitor


def put_on_the_board(visitor, moves, variant=CLASSIC):
    """As if these moves had been played in place of those that are there."""
    store.change_play(visitor, variant.name, moves=variant.parse(str(moves)).squares)
    play = Play.from_json(variant, store.session(visitor)[variant.name])
    store.execute(visitor, "DELETE FROM players_pastgame WHERE key = %s", [play.key])
    store.add(visitor, [play.as_past()] * play.is_over)
    _add_mistakes(visitor, [play.as_past()])


def _add_mistakes(visitor, rows):
    made = [
        records.new_mistake(each, row.played_at)
        for row in rows
        for each in records.wrong_positions(row)
    ]
    store.add(visitor, made)
