"""Wins, draws and losses, and the device on which each was reached."""

from __future__ import annotations

import secrets
import time
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from games.core.solver import Result
from games.local.past_games import PastGame
from games.local.setup import Opponent

MOST_DEVICES = 10  # whose shares a cookie has room for

Counts = Counter[tuple[Opponent, Result]]


class Tally(NamedTuple):
    """From the player's side; between two people, from X's."""

    won: int = 0
    drawn: int = 0
    lost: int = 0


def _new_device(after: int = 0) -> int:
    """An id that is random, and larger the later it is made."""
    return max(after, int(time.time()) << 20) + 1 + secrets.randbelow(2**20)


@dataclass(frozen=True)
class Score:
    """Only a device itself adds to its share, so of two copies of a share the larger is right."""

    device: int = field(default_factory=_new_device)
    shares: Mapping[int, Counts] = field(default_factory=dict)
    # The results of the ids up to the horizon, and from before there were ids, all in one.
    older: Counts = field(default_factory=Counter)
    horizon: int = 0

    @cached_property
    def total(self) -> Counts:
        return sum(self.shares.values(), self.older)

    def tally(self, opponent: Opponent) -> Tally:
        return Tally(*(self.total[opponent, r] for r in (Result.WIN, Result.DRAW, Result.LOSS)))

    def adding(self, games: Iterable[PastGame]) -> Score:
        if not (new := counts(games)):
            return self
        own = self.shares.get(self.device, Counter()) + new
        return replace(self, shares={**self.shares, self.device: own}).folded()

    def folded(self, horizon: int = 0) -> Score:
        """The same total, without the ids up to `horizon` or those that there is no room for."""
        horizon = max(horizon, self.horizon, *sorted(self.shares)[:-MOST_DEVICES])
        return Score(
            self.device if self.device > horizon else _new_device(after=horizon),
            {device: share for device, share in sorted(self.shares.items()) if device > horizon},
            sum((share for device, share in self.shares.items() if device <= horizon), self.older),
            horizon,
        )


def counts(games: Iterable[PastGame]) -> Counts:
    scored = (past for past in games if not past.practice)
    return Counter((past.opponent, past.result) for past in scored if past.result is not None)
