"""How well Ultimate's review judges. It takes 2 minutes."""

from collections import Counter, defaultdict
from itertools import count, islice
from multiprocessing import Pool
from random import Random
from statistics import mean
from typing import NamedTuple

from games.core.ultimate.analysis import CHANCE_IF_WON_BY, Grade, assess, loss
from games.core.ultimate.board import UltimateGame
from games.core.ultimate.review import review
from tests.bench.match import FIRST_SEED
from tests.bench.report import report
from tests.bench.search import played

LOST_GAMES, SELF_PLAY_GAMES, JUDGE_POSITIONS = 200, 400, 1_000_000


class Marked(NamedTuple):
    is_grave: bool
    fault: str
    holds: bool


class Studied(NamedTuple):
    marks: list[Marked]
    deciding_fault: str
    deciding_cost: int
    estimates: list[tuple[int, int]]  # each with the result


def study(game):
    boards, found = list(game.boards()), review(game, game.board.outcome.winner.other)
    marks = [
        Marked(p.grade is not Grade.INEXACT, fault_in(found.reasons[number]), holds(p.move, boards))
        for number, p in found.points.items()
        if p.grade is not Grade.GOOD
    ]
    deciding = found.points.get(found.deciding)
    fault = fault_in(found.reasons.get(found.deciding))
    return Studied(marks, fault, deciding.loss if deciding else 0, estimates(boards))


def fault_in(reason):
    return reason.fault.name if reason else ""


def holds(move, boards):
    before, after = (assess(boards[n], JUDGE_POSITIONS) for n in (move.number - 1, move.number))
    return before.best != move.square and loss(move, before, after) >= 5


def estimates(boards):
    result = CHANCE_IF_WON_BY[boards[-1].outcome.winner]
    found = map(assess, boards)
    return [(each.chance, result) for each in found if not each.proven]


def self_play(seed):
    """The estimates after 4 to 24 random moves."""
    rng, game = Random(seed), UltimateGame()
    opening = rng.randint(4, 24)
    while not game.board.outcome:
        is_random = game.length < opening
        game = game.play(
            rng.choice(game.board.legal_moves) if is_random else assess(game.board).best
        )
    boards = list(game.boards())[min(opening, game.length) :]
    return estimates(boards)


def report_calibration(label, games, at_most=None):
    tenths = defaultdict(list)
    for chance, result in (each for game in games for each in game):
        tenths[chance // 10].append(result - chance)
    gaps = [mean(tenths[tenth]) for tenth in sorted(tenths)]
    report(f"{label}, worst tenth", max(map(abs, gaps)), "points", at_most)
    print("    result less estimate:", " ".join(f"{gap:+.1f}" for gap in gaps))


def report_share(label, flags, at_least=None):
    report(f"{label}: {sum(flags)} of {len(flags)}", 100.0 * mean(flags), "%", at_least=at_least)


def main():
    lost = (game for game in map(played, count(FIRST_SEED)) if game.board.outcome.winner)
    sample = list(islice(lost, LOST_GAMES))
    with Pool() as pool:
        games = pool.map(study, sample, chunksize=1)
        equal = pool.map(self_play, range(FIRST_SEED, FIRST_SEED + SELF_PLAY_GAMES), chunksize=1)
    marks = [mark for game in games for mark in game.marks]
    grave = [mark for mark in marks if mark.is_grave]
    report_share("mistakes and blunders that hold", [mark.holds for mark in grave], 92)
    report_share("  with the inexact moves", [mark.holds for mark in marks], 85)
    report_share("mistakes and blunders with a reason", [bool(mark.fault) for mark in grave])
    report_share("deciding moves with a reason", [bool(g.deciding_fault) for g in games], 95)
    print("   ", dict(Counter(game.deciding_fault or "none" for game in games).most_common()))
    report_share("deciding moves that cost under 5", [game.deciding_cost < 5 for game in games])
    report_calibration("the estimate in self-play", equal, 6)
    report_calibration("the estimate between the levels", [game.estimates for game in games])
