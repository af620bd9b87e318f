"""Prints the positions that a second of CPU searches, in whichever version is on PYTHONPATH."""

import sys
import time
from random import Random

from games.core.ultimate.board import UltimateBoard
from games.core.ultimate.search import search

POSITIONS = 30_000


def boards_of_a_game(rng):
    board = UltimateBoard()
    while not board.outcome:
        yield board
        board = board.play(rng.choice(board.legal_moves))


boards = list(boards_of_a_game(Random(int(sys.argv[1]))))
# Only a search that proves nothing uses all its positions. This round also fills any cache.
unproven = [board for board in boards if not search(board, POSITIONS).proven]
started = time.process_time()
for board in unproven:
    search(board, POSITIONS)
print(len(unproven) * POSITIONS / (time.process_time() - started))
