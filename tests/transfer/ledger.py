"""What a device should hold of one game, by the product's rules and with none of its code."""

from collections import Counter
from copy import deepcopy
from functools import cache
from itertools import count
from typing import NamedTuple

from tests.core import reference
from tests.ultimate import reference as large

lines = count()
KEPT = {"classic": 100, "ultimate": 15}
DIGITS = {"classic": 1, "ultimate": 2}  # of a square


class Game(NamedTuple):
    """The player is X. States of one game have the same line."""

    at: int
    moves: str
    opponent: str
    line: int
    practice: bool = False
    variant: str = "classic"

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

    def leads_to(self, other):
        return self == other or (
            not self.over and self.line == other.line and other.moves.startswith(self.moves)
        )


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


def trimmed(games):
    """An unfinished game that is not among the latest five goes before any finished one."""
    games = list(games)
    while games and len(games) > KEPT[games[0].variant]:
        games.remove(([game for game in games[5:] if not game.over] or games)[-1])
    return sorted(games, reverse=True)


def furthest(game, games):
    return max(filter(game.leads_to, games), key=lambda each: (len(each.moves), each.at))


def tally(games):
    return Counter(
        (game.opponent, game.result) for game in games if game.over and not game.practice
    )


class Ledger:
    def __init__(self, played=(), version=3, variant="classic"):
        self.variant = variant
        self.listed = trimmed(sorted(played, reverse=True))
        self.results = set(played)  # every one that this device has heard of
        # Version 2's scores have no id. Of those, only the largest that was merged is certain.
        self.old_results = set(played) if version == 2 else set()
        self.certain = tally(self.old_results)
        self.board, self.unlisted = Game(0, "", "easy", next(lines), variant=variant), False
        self.undone, self.learnt = {}, {"fork": set(), "mistakes": set()}

    @property
    def on_the_board(self):
        return [self.board] if self.unlisted and self.board.moves else []

    @property
    def history(self):
        return trimmed([game for game in self.on_the_board if game.over] + self.listed)

    @property
    def everything(self):
        return self.history + [game for game in self.on_the_board if not game.over]

    @property
    def score(self):
        """The least and the most that it may be, which differ only by version 2's results."""
        results = self.results | set(self.on_the_board)
        return tally(results - self.old_results) + self.certain, tally(results)

    @property
    def mistakes(self):
        games = [game for game in self.on_the_board + self.listed if game.opponent != "local"]
        return {shape for game in games for shape in wrong_in(game.moves).values()} | {*self.undone}

    def played(self, moves, now):
        self.board, self.unlisted = self.board._replace(moves=moves, at=now), True

    def undo(self, now):
        game = self.board
        length = len(game.moves) - DIGITS[self.variant]
        if game.opponent != "local":
            length -= length % (2 * DIGITS[self.variant])
            if shape := self.variant == "classic" and wrong_in(game.moves).get(length):
                self.remember_undone({shape: game.at})
        self.board = game._replace(moves=game.moves[:length], at=now)
        if game.over and not self.unlisted:
            self.board = self.board._replace(practice=True, line=next(lines))

    def remember_undone(self, more):
        by_time = sorted([*self.undone.items(), *more.items()], key=lambda each: each[1])
        self.undone = dict(sorted(dict(by_time).items(), key=lambda each: -each[1])[:15])

    def list_the_board(self):
        self.results.update(self.on_the_board)
        self.listed, self.unlisted = trimmed(self.on_the_board + self.listed), False

    def new_game(self, opponent, now):
        self.list_the_board()
        self.board = Game(now, "", opponent, next(lines), variant=self.variant)

    def resume(self, game, now):
        self.listed.remove(game)
        self.list_the_board()
        self.board, self.unlisted = game._replace(at=now), True

    def cleared(self):
        fresh = Ledger(variant=self.variant)
        fresh.learnt = self.learnt
        return fresh

    def code(self):
        if self.board.over:
            self.list_the_board()
        return deepcopy(self)

    def receive(self, other, now):
        both = {*self.on_the_board, *self.listed, *other.on_the_board, *other.listed}
        games = {furthest(game, both) for game in both}
        for own in self.on_the_board:
            later = furthest(own, both)
            if later.moves != own.moves:
                self.board, self.unlisted = later._replace(at=now), not later.over
            if self.unlisted:
                games.remove(later)
        self.listed = trimmed(sorted(games, reverse=True))
        self.results |= other.results
        self.old_results |= other.old_results
        self.certain |= other.certain | tally(games & self.old_results)
        self.remember_undone(other.undone)
        self.learnt = {name: own | other.learnt[name] for name, own in self.learnt.items()}
