"""Past games and the score."""

from __future__ import annotations

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from games.core import notation
from games.core.board import Mark
from games.core.game import Game
from games.core.opponent import Difficulty

KEPT_GAMES = 50

# Who was played: the computer at a level, or None for a person.
Opponent = Difficulty | None

OPPONENTS: dict[str, Opponent] = {
    "e": Difficulty.EASY,
    "m": Difficulty.MEDIUM,
    "h": Difficulty.HARD,
    "p": None,
}
LETTERS = {opponent: letter for letter, opponent in OPPONENTS.items()}

# Moves, opponent, side, "?" for practice, Unix time: 14253hX1798000000
ENTRY = re.compile(r"([1-9]+)([emhp])([XO])(\??)([0-9]{1,10})")


class Tally(NamedTuple):
    """From the player's side; between two people, from X's."""

    won: int = 0
    drawn: int = 0
    lost: int = 0


@dataclass(frozen=True)
class PastGame:
    game: Game
    opponent: Opponent
    side: Mark
    practice: bool
    played_at: int

    def write(self) -> str:
        moves, practice = notation.write(self.game), "?" if self.practice else ""
        return f"{moves}{LETTERS[self.opponent]}{self.side}{practice}{self.played_at}"

    def counted_in(self, tally: Tally) -> Tally:
        outcome = self.game.board.outcome
        if outcome is None or self.practice:
            return tally
        return Tally(
            tally.won + (outcome.winner is self.side),
            tally.drawn + (outcome.winner is None),
            tally.lost + (outcome.winner is self.side.other),
        )


@dataclass(frozen=True)
class Record:
    """Games stay as text, newest first: every move carries them, only the history reads them."""

    entries: str = ""
    tallies: Mapping[str, Tally] = field(default_factory=dict)  # by the opponent's letter
    cleared_at: float = 0  # online games that ended earlier are hidden

    def tally(self, opponent: Opponent) -> Tally:
        return self.tallies.get(LETTERS[opponent], Tally())

    def games(self) -> list[PastGame]:
        games = []
        for moves, letter, side, practice, played_at in ENTRY.findall(self.entries):
            with suppress(ValueError):  # one unreadable game is no reason to lose the rest
                game, opponent = notation.parse(moves), OPPONENTS[letter]
                games.append(PastGame(game, opponent, Mark(side), bool(practice), int(played_at)))
        return games

    def adding(self, past: PastGame) -> Record:
        entries = [past.write(), *self.entries.split()][:KEPT_GAMES]
        tally = past.counted_in(self.tally(past.opponent))
        tallies = {**self.tallies, LETTERS[past.opponent]: tally}
        return replace(self, entries=" ".join(entries), tallies=tallies)
