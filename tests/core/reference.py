"""The rules and a plain minimax, written apart from the code they check.

A position is a string of nine characters: X, O or a dot.
"""

from functools import cache
from itertools import accumulate

from games.core.board import Board

TRIPLES = ["012", "345", "678", "036", "147", "258", "048", "246"]
LINES = [tuple(map(int, triple)) for triple in TRIPLES]


def text(board):
    return "".join(mark or "." for mark in board.cells)


@cache
def winner(cells):
    for a, b, c in LINES:
        if cells[a] == cells[b] == cells[c] != ".":
            return cells[a]
    return None


def mover(cells):
    return "X" if cells.count("X") == cells.count("O") else "O"


def place(cells, square, mark):
    return cells[: square - 1] + mark + cells[square:]


def empty(cells):
    return [index + 1 for index, cell in enumerate(cells) if cell == "."]


@cache
def score(cells, square):
    """For the mover: 10 for a win now, one nearer to 0 for each later ply, 0 for a draw."""
    after = place(cells, square, mover(cells))
    if winner(after):
        return 10
    reply = max((score(after, other) for other in empty(after)), default=0)
    return -reply + (reply > 0) - (reply < 0)


def all_positions():
    seen, frontier = set(), {Board()}
    while frontier:
        seen |= frontier
        frontier = {board.play(square) for board in frontier for square in board.legal_moves}
    return sorted(seen, key=text)


@cache
def wins_at(cells, mark):
    return frozenset(s for s in empty(cells) if winner(place(cells, s, mark)) == mark)


def results(cells):
    return {square: (s > 0) - (s < 0) for square in empty(cells) for s in [score(cells, square)]}


def kind(cells):
    mark, worth = mover(cells), set(results(cells).values())
    if wins_at(cells, mark):
        return "win"
    if max(worth) < 0:
        return None
    if wins_at(cells, "XO".replace(mark, "")):
        return "block"
    if any(len(wins_at(place(cells, square, mark), mark)) > 1 for square in empty(cells)):
        return "fork"
    return None if len(worth) == 1 else "trap" if max(worth) else "defend"


def right(cells):
    worth = results(cells)
    return wins_at(cells, mover(cells)) or {s for s in worth if worth[s] == max(worth.values())}


def shape(cells):
    """The same for all rotations and reflections of a position."""
    forms = []
    for _ in range(4):
        cells = "".join(cells[int(index)] for index in "630741852")
        forms += [cells, cells[6:] + cells[3:6] + cells[:3]]
    return min(forms)


def other(mark):
    return "O" if mark == "X" else "X"


def play(cells, *squares):
    for square in squares:
        assert square in empty(cells)
        assert not winner(cells)
        cells = place(cells, square, mover(cells))
    return cells


def positions(squares):
    """Of a game: the empty board, and the one after each move."""
    return list(accumulate(squares, play, initial="." * 9))


def forks_at(cells, mark):
    return {s for s in empty(cells) if len(wins_at(place(cells, s, mark), mark)) > 1}


def marks_in(cells, line):
    """Sorted, as in ".XX". The line is given by its squares."""
    assert tuple(square - 1 for square in line) in LINES
    return "".join(sorted(cells[square - 1] for square in line))


@cache
def worth(cells, mark):
    """With perfect play: 1, 0 or -1."""
    if winner(cells) or not empty(cells):
        return {mark: 1, None: 0}.get(winner(cells), -1)
    return max(results(cells).values()) * (1 if mover(cells) == mark else -1)


def all_games(squares=(), cells="." * 9):
    if winner(cells) or not empty(cells):
        yield squares
    else:
        for square in empty(cells):
            yield from all_games((*squares, square), place(cells, square, mover(cells)))
