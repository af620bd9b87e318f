"""Wins within so many moves, by trying everything. It shares no code with the product.

A position is nine strings of nine characters, and the index of the board last sent to.
"""

from functools import cache
from itertools import combinations

TRIPLES = [tuple(map(int, triple)) for triple in "012 345 678 036 147 258 048 246".split()]  # noqa: SIM905
OTHER = {"X": "O", "O": "X"}


@cache
def owner(nine):
    return next((nine[a] for a, b, c in TRIPLES if nine[a] == nine[b] == nine[c] != "."), ".")


@cache
def vacant(nine):
    return [] if owner(nine) != "." else [n for n in range(9) if nine[n] == "."]


def winner(boards):
    return owner("".join(map(owner, boards)))


def put(boards, board, place, mark):
    nine = boards[board]
    return (*boards[:board], nine[:place] + mark + nine[place + 1 :], *boards[board + 1 :])


def squares(boards, sent):
    if winner(boards) != ".":
        return []
    chosen = [sent] if vacant(boards[sent]) else range(9)
    return [(board, place) for board in chosen for place in vacant(boards[board])]


@cache
def price(nine, mark):
    """The fewest marks that make a small board `mark`'s, found by trying sets of them."""
    for size in range(4):
        for places in combinations(vacant(nine), size):
            if owner("".join(mark if n in places else nine[n] for n in range(9))) == mark:
                return size
    return 50


@cache
def cheapest(prices):
    return min(prices[a] + prices[b] + prices[c] for a, b, c in TRIPLES)


def forces(boards, square, mark, moves, shortcut=True):
    """The one shortcut is to give up where too few moves are left for any three boards."""
    boards = put(boards, *square, mark)
    if winner(boards) == mark:
        return True
    if moves == 1 or (shortcut and cheapest(tuple([price(n, mark) for n in boards])) >= moves):
        return False
    replies = squares(boards, square[1])
    for reply in replies:
        later = put(boards, *reply, OTHER[mark])
        options = squares(later, reply[1])
        if not any(forces(later, each, mark, moves - 1, shortcut) for each in options):
            return False
    return bool(replies)


def position(moves):
    boards = ("." * 9,) * 9
    for n in range(len(moves) // 2):
        boards = put(boards, int(moves[2 * n]) - 1, int(moves[2 * n + 1]) - 1, "XO"[n % 2])
    return boards, int(moves[-1]) - 1, "XO"[len(moves) // 2 % 2]


def winning_squares(moves, within, shortcut=True):
    boards, sent, mark = position(moves)
    found = [each for each in squares(boards, sent) if forces(boards, each, mark, within, shortcut)]
    return [f"{board + 1}{place + 1}" for board, place in found]


def distance(moves, most):
    """None if the side to move needs more."""
    return next((n for n in range(1, most + 1) if winning_squares(moves, n)), None)


def forms(moves):
    """The marks on a grid of nine by nine, in all eight rotations and reflections."""
    boards = position(moves)[0]
    grid = [[boards[y // 3 * 3 + x // 3][y % 3 * 3 + x % 3] for x in range(9)] for y in range(9)]
    found = set()
    for _ in range(4):
        grid = list(zip(*grid[::-1], strict=True))
        found |= {tuple(grid), tuple(grid[::-1])}
    return frozenset(found)
