"""Games to test on."""

from functools import cache
from random import Random

from games.core.ultimate.board import UltimateBoard, UltimateGame
from games.core.ultimate.notation import parse

CLOSES_ITS_OWN_TARGET = parse("5115599555")
SENDS_TO_A_WON_BOARD = parse("51155995552225")
THREE_DRAWN_BOARDS = parse(
    "31122223322113333553366337711116611551177334433993"
    "388225522883911881144119922662299889944224477227"
)


def random_game(seed):
    rng, board, squares = Random(seed), UltimateBoard(), []
    while not board.outcome:
        squares.append(rng.choice(board.legal_moves))
        board = board.play(squares[-1])
    return UltimateGame(tuple(squares))


@cache
def steps():
    """Each position of some random games, with the square played and the position after it."""
    found = []
    for game in map(random_game, range(40)):
        boards = list(game.boards())
        found += zip(boards, game.squares, boards[1:], strict=False)
    return found


def free_squares(board):
    return sum(len(small.free) for small in board.boards)
