"""The largest session that a player could have."""

import time
from collections import Counter
from dataclasses import replace

from games.board.classic import CLASSIC
from games.board.ultimate.variant import ULTIMATE
from games.core import notation
from games.core.kinds import Kind
from games.learn.lessons import MISTAKES, lesson_of
from games.local import cookie, mistakes
from games.local.mistakes import KEPT_UNDONE, Mistake
from games.local.play import Play
from games.local.progress import Progress, Standing
from games.local.records import Record
from games.local.score import MOST_DEVICES, Score
from games.local.setup import Mode, Setup
from games.local.table import Table
from games.local.visitor import Visitor
from tests.support import games

DAY = 24 * 60 * 60


def times(rng, count):
    """Newest first, with the longest pause that a cookie outlasts."""
    gaps = [364 * DAY, *(rng.uniform(0, 30 * DAY) for _ in range(count - 1))]
    return [round(time.time() - sum(gaps[:number]), 2) for number in range(count)]


def fullest(rng):
    """Every part at its limit, and as random as it can be, so that little of it compresses."""
    undone = [Mistake(t, rng.choice(mistakes.possible())) for t in times(rng, KEPT_UNDONE)]
    classic = _table(rng, CLASSIC, games.random_past(rng, CLASSIC.kept_games), 5, 255)
    classic = replace(classic, record=replace(classic.record, undone=tuple(undone)))
    longest = _longest(rng, ULTIMATE, ULTIMATE.kept_games)
    ultimate = _table(rng, ULTIMATE, longest, longest[0].game.length - 1, 63)
    sizes = {kind.value: lesson_of(kind).total for kind in Kind}
    sizes[MISTAKES] = len(mistakes.possible())
    progress = Progress(9999, {name: _standing(rng, size) for name, size in sizes.items()})
    return Visitor({CLASSIC: classic, ULTIMATE: ultimate}, progress)


def _longest(rng, variant, count):
    """The quarter of some random games that takes the most room."""
    played = games.random_past(rng, 4 * count, variant)
    return sorted(played, key=lambda past: -variant.to_number(past.game))[:count]


def _table(rng, variant, past, moves_on_the_board, most_results):
    def share():
        return Counter({each: rng.randint(1, most_results) for each in cookie.COUNTED})

    past = [replace(each, played_at=t) for each, t in zip(past, times(rng, len(past)), strict=True)]
    ids = [int(moment) << 20 | rng.getrandbits(20) for moment in times(rng, MOST_DEVICES + 1)]
    score = Score(ids[0], {each: share() for each in ids[:-1]}, share(), horizon=ids[-1])
    record = Record(score=score, cleared_at=time.time(), variant=variant).listing(past)
    game = games.random_game(rng, moves_on_the_board, variant)
    play = Play(Setup(), game, Setup(Mode.LOCAL), game.length)._changed()
    return Table(replace(play, put_aside=past[0].key), record, hints=True)


def _standing(rng, positions):
    turn = rng.randrange(1000)
    missed = tuple((rng.randrange(positions), turn + wait) for wait in (1, 2, 3))
    answered = notation.write(games.random_game(rng, 8))
    results = tuple(rng.random() < 0.5 for _ in range(4))
    return Standing(rng.getrandbits(positions), turn, missed, answered, results, True)
