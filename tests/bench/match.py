"""Ultimate's computer against OpenSpiel's MCTSBot, itself and random play. It takes 30 minutes."""

import time
from random import Random
from statistics import mean, stdev
from typing import NamedTuple

from games.core.board import Mark
from games.core.opponent import Difficulty
from games.core.ultimate.analysis import assess
from games.core.ultimate.board import UltimateGame
from games.core.ultimate.opponent import choose_move
from tests.bench.report import report
from tests.core.ultimate.peer import PeerGame, mcts_bot

FIRST_SEED = 1_000_000  # tune on smaller ones


class Row(NamedTuple):
    difficulty: Difficulty
    opponent: Difficulty | int  # a level, or OpenSpiel's rollouts: 0 for random play
    games: int
    at_least: int
    at_most: int = 100
    cpu_share: float | None = None  # at most, of the opponent's


ROWS = [
    Row(Difficulty.EASY, 0, 1000, at_least=60, at_most=80),
    Row(Difficulty.MEDIUM, 200, 400, at_least=35, at_most=65),
    Row(Difficulty.TRICKY, 2_000, 100, at_least=35, at_most=65),
    Row(Difficulty.TOUGH, 15_000, 100, at_least=35, at_most=65),
    Row(Difficulty.HARD, 10_000, 100, at_least=88, cpu_share=1),
    Row(Difficulty.HARD, 100_000, 40, at_least=50, cpu_share=1),
    Row(Difficulty.MASTER, Difficulty.HARD, 100, at_least=70),
    Row(Difficulty.MASTER, 100_000, 40, at_least=85, cpu_share=0.2),
]


class Played(NamedTuple):
    points: float
    our_times: list[float]
    their_times: list[float]


def timed(function, *arguments):
    """The result, and the milliseconds of CPU that it took."""
    started = time.process_time()
    return function(*arguments), 1000 * (time.process_time() - started)


def play(difficulty, opponent, seed):
    side, rng = (Mark.X, Mark.O)[seed % 2], Random(seed)
    game, peer = UltimateGame(), PeerGame()
    bot = opponent and isinstance(opponent, int) and mcts_bot(opponent, seed)
    times = {side: [], side.other: []}
    while not game.board.outcome:
        if game.board.turn is side:
            square, spent = timed(choose_move, game.board, difficulty, rng)
        elif bot:
            square, spent = timed(peer.choice_of, bot)
        elif opponent:
            square, spent = timed(choose_move, game.board, opponent, rng)
        else:
            square, spent = timed(rng.choice, game.board.legal_moves)
        times[game.board.turn].append(spent)
        game = game.play(square)
        peer.play(square)
    points = {side: 1, None: 0.5, side.other: 0}[peer.winner]
    return Played(points, times[side], times[side.other])


def play_row(row, first_seed=FIRST_SEED):
    played = [play(row.difficulty, row.opponent, first_seed + n) for n in range(row.games)]
    points = [each.points for each in played]
    score, error = 100 * mean(points), 100 * stdev(points) / row.games**0.5
    is_level = isinstance(row.opponent, Difficulty)
    opponent = row.opponent.title() if is_level else f"{row.opponent:,} rollouts"
    print(
        f"  {row.difficulty.title()} against {opponent if row.opponent else 'random play'}:"
        f" {score:.1f} ± {error:.1f} %,"
        f" {points.count(1)} won, {points.count(0.5)} drawn, {points.count(0)} lost;"
        f" {'ok' if row.at_least <= score <= row.at_most else 'MISSED'}:"
        f" {row.at_least} to {row.at_most}"
    )
    ours = [spent for each in played for spent in each.our_times]
    theirs = [spent for each in played for spent in each.their_times]
    report_times("our move", ours)
    if row.opponent:
        report_times("their move", theirs)
    if row.cpu_share:
        report("  our CPU over theirs", sum(ours) / sum(theirs), "×", row.cpu_share)


def report_times(label, times):
    report(f"  {label}, mean", mean(times), "ms")
    report(f"  {label}, worst", max(times), "ms")


def main():
    assess(UltimateGame().board, 0)  # loads the search
    for row in ROWS:
        play_row(row)
