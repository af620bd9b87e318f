"""Accuracy by level, what the trend says of it, and what it costs. It takes 2 minutes."""

import time
from multiprocessing import Pool
from random import Random
from statistics import mean, stdev

from games.core.board import Mark
from games.core.ultimate.accuracy import accuracy
from games.core.ultimate.analysis import assess
from games.core.ultimate.opponent import LEVELS
from games.core.ultimate.review import review
from games.history.trend import trend
from tests.bench.match import FIRST_SEED
from tests.bench.report import report
from tests.support.progress import game_between

GAMES_FOR_A_MEAN, HISTORIES = 40, 2000
GAMES = 120  # of each level, from which the histories are drawn


def studied(level, seed):
    """The level's accuracy against Medium, and the CPU for the review and for both accuracies."""
    game, side = game_between(level, "medium", seed)
    winner = game.board.outcome.winner
    assess.cache_clear()
    started = time.process_time()
    review(game, winner and winner.other)
    reviewed = time.process_time()
    both = {mark: accuracy(game, mark, winner and winner.other) for mark in Mark}
    return both[side], reviewed - started, time.process_time() - reviewed


def share_of(changes, *periods):
    """Of histories with so many games from each sample, those whose trend is one of these."""
    rng, found = Random(1), 0
    for _ in range(HISTORIES):
        history = [figure for sample, games in periods for figure in rng.choices(sample, k=games)]
        found += trend([[each] for each in history if each is not None]).change in changes
    return 100 * found / HISTORIES


def main():
    levels, seeds = LEVELS[:-1], range(FIRST_SEED, FIRST_SEED + GAMES)
    with Pool() as pool:
        games = {level: pool.starmap(studied, [(level, s) for s in seeds], 1) for level in levels}
    figures, below = {level: [game[0] for game in games[level]] for level in levels}, 0.0
    for level in levels:
        known = [each for each in figures[level][:GAMES_FOR_A_MEAN] if each is not None]
        bounds = {"easy": {"at_most": 20}, "hard": {"at_least": 90}}.get(
            level, {"at_least": round(below)}
        )
        report(
            f"{level}, {len(known)} games, ± {stdev(known):.0f} each",
            below := float(mean(known)),
            "%",
            **bounds,
        )
    for level in levels:
        report(
            f"30 games as {level}: up or down",
            share_of(("up", "down"), (figures[level], 30)),
            "%",
            10,
        )
    rising = share_of(("up",), (figures["medium"], 15), (figures["tough"], 15))
    report("15 as medium, then 15 as tough: up", rising, "%", at_least=80)
    _, without, more = zip(*(game for level in levels for game in games[level]), strict=True)
    report("a review without accuracies, mean", 1000 * mean(without), "ms")
    report("with both, over that", 1 + sum(more) / sum(without), "×", 1.7)
