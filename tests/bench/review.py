"""How well Ultimate's review and analysis board judge, and at what cost. It takes 45 minutes."""

from collections import Counter, defaultdict
from itertools import product
from multiprocessing import Pool
from random import Random
from statistics import mean
from typing import NamedTuple

from games.core.board import Mark
from games.core.opponent import Difficulty
from games.core.ultimate.analysis import CHANCE_IF_WON_BY, DEEP, QUICK, Grade, assess, loss
from games.core.ultimate.board import UltimateGame
from games.core.ultimate.opponent import choose_move
from games.core.ultimate.options import weigh
from games.core.ultimate.review import review
from tests.bench.match import FIRST_SEED, timed
from tests.bench.report import report

GAMES, SELF_PLAY_GAMES = 200, 400
PAIRINGS = list(product(Difficulty, repeat=2))


class Studied(NamedTuple):
    """One game. Times are milliseconds of CPU."""

    hard_moves: list[float]
    review: float
    positions: list[float]
    marked: list[tuple[Grade, str]]  # each with its reason
    held: list[tuple[Grade, bool]]  # in every other game, as that takes longest
    estimates: list[tuple[int, int]]  # each with the result
    deciding_cost: int | None


def timed_afresh(function, *arguments):
    assess.cache_clear()
    return timed(function, *arguments)


def study(seed):
    levels, rng = dict(zip(Mark, PAIRINGS[seed % len(PAIRINGS)], strict=True)), Random(seed)
    game, hard_moves = UltimateGame(), []
    while not game.board.outcome:
        level = levels[game.board.turn]
        square, spent = timed(choose_move, game.board, level, rng)
        hard_moves += [spent] if level is Difficulty.HARD else []
        game = game.play(square)
    boards, winner = list(game.boards()), game.board.outcome.winner
    found, spent = timed_afresh(review, game, winner and winner.other)
    marked = [point for point in found.points.values() if point.grade is not Grade.GOOD]
    return Studied(
        hard_moves,
        spent,
        [timed_afresh(weigh, board)[1] for board in boards[seed % 10 : -1 : 10]],
        [(point.grade, fault_in(found.reasons[point.move.number])) for point in marked],
        [(point.grade, holds(point.move, boards)) for point in marked if seed % 2],
        estimates(boards, QUICK),
        found.deciding and found.points[found.deciding].loss,
    )


def fault_in(reason):
    return reason.fault.name if reason else ""


def holds(move, boards):
    before, after = (assess(boards[n], 10 * DEEP) for n in (move.number - 1, move.number))
    return before.best != move.square and loss(move, before, after) >= 5


def estimates(boards, positions):
    result = CHANCE_IF_WON_BY[boards[-1].outcome.winner]
    found = [assess(board, positions) for board in boards]
    return [(each.chance, result) for each in found if not each.proven]


def self_play(seed):
    """The estimates of both searches, after 4 to 24 random moves."""
    rng, game = Random(seed), UltimateGame()
    opening = rng.randint(4, 24)
    while not game.board.outcome:
        is_random = game.length < opening
        game = game.play(
            rng.choice(game.board.legal_moves) if is_random else assess(game.board).best
        )
    boards = list(game.boards())[min(opening, game.length) :]
    return estimates(boards, QUICK), estimates(boards, DEEP)


def report_calibration(label, games, at_most=None):
    tenths = defaultdict(list)
    for chance, result in (each for game in games for each in game):
        tenths[chance // 10].append(result - chance)
    gaps = [mean(tenths[tenth]) for tenth in sorted(tenths)]
    report(f"{label}, worst tenth", max(map(abs, gaps)), "points", at_most)
    print("    result less estimate:", " ".join(f"{gap:+.1f}" for gap in gaps))


def report_share(label, flags, at_least):
    share = 100 * mean(flags)
    verdict = "ok" if share >= at_least else "MISSED"
    print(f"  {label}: {sum(flags)} of {len(flags)}, {share:.1f} %; {verdict}: {at_least} or more")


def main():
    with Pool(initializer=assess, initargs=[UltimateGame().board]) as pool:  # builds the tables
        games = pool.map(study, range(FIRST_SEED, FIRST_SEED + GAMES), chunksize=1)
        report_reviews(games)
        played = pool.map(self_play, range(FIRST_SEED, FIRST_SEED + SELF_PLAY_GAMES), chunksize=1)
    report_calibration("the quick estimate in self-play", [quick for quick, _ in played], 6)
    report_calibration("the deep estimate in self-play", [deep for _, deep in played], 6)


def report_reviews(games):
    reasons = [why for game in games for grade, why in game.marked if grade is not Grade.INEXACT]
    report_share("mistakes and blunders with a reason", list(map(bool, reasons)), 70)
    print("   ", dict(Counter(reason or "none" for reason in reasons).most_common()))
    held = [each for game in games for each in game.held]
    grave = [holds for grade, holds in held if grade is not Grade.INEXACT]
    report_share("those that hold at ten times the search", grave, 85)
    report_share("the same of all marked moves", [holds for _, holds in held], 85)
    costs = [game.deciding_cost for game in games if game.deciding_cost is not None]
    print(f"  deciding moves that cost under 5: {sum(cost < 5 for cost in costs)} of {len(costs)}")

    hard = mean(spent for game in games for spent in game.hard_moves)
    report("a move of Hard's, mean", hard, "ms")
    reviews = [game.review / hard for game in games]
    positions = [spent / hard for game in games for spent in game.positions]
    report("a review, in Hard's moves, mean", mean(reviews), "×", 30)
    report("  worst", max(reviews), "×")
    report("a position of the analysis board, mean", mean(positions), "×", 3)
    report("  worst", max(positions), "×")
    report_calibration("the quick estimate between the levels", [game.estimates for game in games])
