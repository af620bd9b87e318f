"""Ultimate solved by trying every move. It shares no code with the product.

A position is 81 characters, board after board, and the place of the last move from 0.
"""

from functools import cache, lru_cache

TRIPLES = ["012", "345", "678", "036", "147", "258", "048", "246"]


@cache
def owner(nine):
    for triple in TRIPLES:
        marks = {nine[int(index)] for index in triple}
        if marks in ({"X"}, {"O"}):
            return marks.pop()
    return "."


def value_after(squares):
    """The result of best play: 1 if X wins, -1 if O wins, 0 for a draw."""
    cells = ["."] * 81
    for count, square in enumerate(squares):
        cells[9 * (square // 10 - 1) + square % 10 - 1] = "XO"[count % 2]
    return _value("".join(cells), squares[-1] % 10 - 1)


@lru_cache(maxsize=200_000)
def _value(cells, last_place):
    boards = [cells[start : start + 9] for start in range(0, 81, 9)]
    owners = "".join(map(owner, boards))
    if owner(owners) != ".":
        return 1 if owner(owners) == "X" else -1
    playable = [n for n in range(9) if owners[n] == "." and "." in boards[n]]
    if not playable:
        return 0
    mark, sign = ("X", 1) if cells.count(".") % 2 else ("O", -1)
    best = -1
    for board in [last_place] if last_place in playable else playable:
        for index in range(9 * board, 9 * board + 9):
            if cells[index] == "." and best < 1:
                best = max(
                    best, sign * _value(cells[:index] + mark + cells[index + 1 :], index % 9)
                )
    return sign * best
