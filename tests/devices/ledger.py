"""What a player should have, by the product's rules and with none of its code."""

from collections import Counter
from functools import cache
from itertools import count
from typing import NamedTuple

from tests.core import reference
from tests.support.ultimate import reference as large

DIGITS = {"classic": 1, "ultimate": 2}  # of a square
clock = count(1)


class Game(NamedTuple):
    """The player is X."""

    at: int
    variant: str
    opponent: str = "medium"
    moves: str = ""

    @property
    def result(self):
        winner, goes_on = standing(self.moves, self.variant)
        return {"X": "won", "O": "lost"}.get(winner) or ("unfinished" if goes_on else "drawn")

    @property
    def marks(self):
        if self.variant == "ultimate":
            return large.marks(self.moves)
        return {square: "XO"[number % 2] for number, square in enumerate(self.moves)}

    @property
    def over(self):
        return self.result != "unfinished"

    @property
    def is_running(self):
        return bool(self.moves) and not self.over


@cache
def standing(moves, variant):
    if variant == "ultimate":
        return large.winner(moves), bool(large.legal(moves))
    return reference.winner(cells(moves)), "." in cells(moves)


@cache
def cells(moves):
    return (
        reference.place(cells(moves[:-1]), int(moves[-1]), "OX"[len(moves) % 2])
        if moves
        else "." * 9
    )


@cache
def wrong_in(moves):
    """The shape of each position in which X went wrong, by the number of moves before it."""
    before = {length: cells(moves[:length]) for length in range(0, len(moves), 2)}
    return {
        length: reference.shape(position)
        for length, position in before.items()
        if reference.kind(position) and int(moves[length]) not in reference.right(position)
    }


class Ledger:
    def __init__(self):
        self.boards = {variant: Game(0, variant) for variant in DIGITS}
        self.games, self.mistakes = set(), set()
        self.keys = []  # that work
        self.learnt = {"fork": set(), "mistakes": set()}

    def history(self, variant):
        return sorted((game for game in self.games if game.variant == variant), reverse=True)

    @property
    def score(self):
        return Counter(
            (game.variant, game.opponent, game.result) for game in self.games if game.over
        )

    def played(self, variant, moves):
        game = self.boards[variant] = self.boards[variant]._replace(moves=moves, at=next(clock))
        self.games |= {game} if game.over else set()
        if variant == "classic" and game.opponent != "local":
            self.mistakes |= set(wrong_in(moves).values())

    def undo(self, variant):
        game = self.boards[variant]
        length = len(game.moves) - DIGITS[variant]
        if game.opponent != "local":
            length -= length % (2 * DIGITS[variant])
        self.games.discard(game)
        self.boards[variant] = game._replace(moves=game.moves[:length], at=next(clock))

    def put_on_the_board(self, game):
        if self.boards[game.variant].is_running:
            self.games.add(self.boards[game.variant])
        self.games.discard(game)
        self.boards[game.variant] = game._replace(at=next(clock))

    def clear(self):
        self.games, self.mistakes = set(), set()
        for variant, game in self.boards.items():
            self.boards[variant] = game._replace(moves="", at=next(clock))

    def join(self, other):
        for variant in DIGITS:
            both = self.boards[variant], other.boards[variant]
            waits, self.boards[variant] = sorted(both, key=lambda game: (game.is_running, game.at))
            self.games |= {waits} if waits.is_running else set()
        self.games |= other.games
        self.keys += other.keys
        self.mistakes |= other.mistakes
        self.learnt = {name: own | other.learnt[name] for name, own in self.learnt.items()}
