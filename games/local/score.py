"""Wins, draws and losses, and the device on which each was reached."""

from __future__ import annotations

import secrets
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from games.core.solver import Result
from games.local.past_games import PastGame
from games.local.setup import Opponent

NO_DEVICE = 0  # holds the results from before devices had ids

Counts = Counter[tuple[Opponent, Result]]


class Tally(NamedTuple):
    """From the player's side; between two people, from X's."""

    won: int = 0
    drawn: int = 0
    lost: int = 0


@dataclass(frozen=True)
class Score:
    """Only a device itself adds to its share, so of two copies of a share the larger is right."""

    device: int = field(default_factory=lambda: 1 + secrets.randbelow(2**30 - 1))
    # More than the shares add up to, once there have been more devices than a cookie can name.
    total: Counts = field(default_factory=Counter)
    shares: Mapping[int, Counts] = field(default_factory=dict)

    def tally(self, opponent: Opponent) -> Tally:
        return Tally(*(self.total[opponent, r] for r in (Result.WIN, Result.DRAW, Result.LOSS)))

    def adding(self, games: Iterable[PastGame]) -> Score:
        if not (new := counts(games)):
            return self
        own = self.shares.get(self.device, Counter()) + new
        return replace(self, total=self.total + new, shares={**self.shares, self.device: own})


def counts(games: Iterable[PastGame]) -> Counts:
    scored = (past for past in games if not past.practice)
    return Counter((past.opponent, past.result) for past in scored if past.result is not None)
