"""What a puzzle's page and its replies cost."""

import tempfile
from collections import Counter
from datetime import date, timedelta
from statistics import mean

from games.board.variants import ULTIMATE
from games.core.ultimate.forcing import judge, winning_line
from games.learn.puzzles.collection import by_number, puzzle_of
from games.players.models import PuzzleAttempt
from tests.bench.match import timed
from tests.bench.move import cpu_of
from tests.bench.report import report
from tests.support import games, store
from tests.support.server import Server
from tests.support.visitor import Visitor

STREAK, ROUNDS, PAGES = 1000, 10, 30


def searches(puzzle):
    """Of a hint at the start, and of the reply to each legal square along the longest defence."""
    board = puzzle.start.board
    line, hint = timed(winning_line, board, puzzle.within)
    replies = []
    for made, square in enumerate(line):
        if made % 2 == 0:
            left = puzzle.within - made // 2
            replies += [(timed(judge, board, s, left)[1], s == square) for s in board.legal_moves]
        board = board.play(square)
    return hint, replies


def pages(server):
    """Both show the same position, to a newcomer and to someone who has solved it for years."""
    today, visitors = (
        date.today(),
        {"a newcomer": Visitor(server.url), "a veteran": Visitor(server.url)},
    )
    for visitor in visitors.values():
        visitor.open("/ultimate/").choose(mode="local")
        games.put_on_the_board(visitor, puzzle_of(today).moves, ULTIMATE)
    days = [today - timedelta(ago + 1) for ago in range(STREAK)]
    solved = [
        PuzzleAttempt(number=puzzle_of(day).number, day=day, is_daily=True, finished_on=day)
        for day in days
    ]
    store.add(visitors["a veteran"], solved)
    for name, visitor in visitors.items():
        cpu = Counter()
        for is_warm in [False, *[True] * ROUNDS]:
            for path in ("/ultimate/", "/puzzle/"):
                start = cpu_of(server)
                assert all(visitor.open(path).code == 200 for _ in range(PAGES))
                cpu[path] += is_warm * (cpu_of(server) - start)
        report(f"its page over Ultimate's, for {name}", cpu["/puzzle/"] / cpu["/ultimate/"], "×", 2)


def main():
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        pages(server)
    searches(by_number()[1])  # loads the search
    hints, by_puzzle = zip(*map(searches, by_number().values()), strict=True)
    replies = [each for puzzle in by_puzzle for each in puzzle]
    for label, times in {
        "a reply to a right move": [spent for spent, is_right in replies if is_right],
        "a reply to any other": [spent for spent, is_right in replies if not is_right],
        "a hint": hints,
    }.items():
        report(f"{label}, mean", mean(times), "ms")
        report("  worst", max(times), "ms")
