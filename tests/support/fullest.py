"""The largest session that a player could have."""

import time
from collections import Counter
from dataclasses import replace

from games.board.classic import CLASSIC
from games.core import notation
from games.core.kinds import Kind
from games.learn.lessons import MISTAKES, lesson_of
from games.local import cookie, mistakes
from games.local.mistakes import KEPT_UNDONE, Mistake
from games.local.play import Play
from games.local.progress import Progress, Standing
from games.local.records import Record
from games.local.score import MOST_DEVICES, Score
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

    def share():
        return Counter({each: rng.randrange(1, 256) for each in cookie.COUNTED})

    def standing(positions):
        turn = rng.randrange(1000)
        missed = tuple((rng.randrange(positions), turn + wait) for wait in (1, 2, 3))
        answered = notation.write(games.random_game(rng, 8))
        results = tuple(rng.random() < 0.5 for _ in range(4))
        return Standing(rng.getrandbits(positions), turn, missed, answered, results, True)

    past = games.random_past(rng, 100)
    past = [replace(each, played_at=t) for each, t in zip(past, times(rng, 100), strict=True)]
    ids = [int(moment) << 20 | rng.getrandbits(20) for moment in times(rng, MOST_DEVICES + 1)]
    undone = [Mistake(t, rng.choice(mistakes.possible())) for t in times(rng, KEPT_UNDONE)]
    score = Score(ids[0], {each: share() for each in ids[:-1]}, share(), horizon=ids[-1])
    record = Record(score=score, undone=tuple(undone), cleared_at=time.time()).listing(past)
    sizes = {kind.value: lesson_of(kind).total for kind in Kind}
    sizes[MISTAKES] = len(mistakes.possible())
    progress = Progress(9999, {name: standing(size) for name, size in sizes.items()})
    play = Play().practise(notation.parse("15937"), Play().setup, rng)
    return Visitor({CLASSIC: Table(replace(play, put_aside=past[0].key), record, True)}, progress)
