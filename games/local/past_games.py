"""A game as the history lists it, and which games a full list keeps."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from games.core import notation
from games.core.board import Mark
from games.core.game import Game
from games.core.solver import Result, result_for
from games.local import packing
from games.local.setup import OPPONENTS, Opponent

KEPT_GAMES = 100
LATEST = 5  # these stay in a full list even if unfinished

# A practice game is packed with its start, 0 to 8. Other games have one of these in that place.
SCORED, SCORED_WITHOUT_DEVICE = 9, 10


@dataclass(frozen=True)
class PastGame:
    """Two finished games are the same one only if all of this is equal."""

    game: Game
    opponent: Opponent
    side: Mark
    practice: bool
    played_at: float  # to a hundredth of a second
    start: int = 0  # how many moves a practice game began with
    assisted: bool = False  # by hints or Undo
    tag: int = 0  # random, and kept as the game goes on
    without_device: bool = False  # its result was scored before devices had ids

    @cached_property
    def result(self) -> Result | None:
        outcome = self.game.board.outcome
        return result_for(self.side, outcome) if outcome else None

    @property
    def is_scored(self) -> bool:
        return self.result is not None and not self.practice

    @property
    def key(self) -> str:
        """What Continue names an unfinished game by."""
        return f"{self.tag}-{notation.write(self.game)}"


def newest_first(games: Iterable[PastGame]) -> list[PastGame]:
    return sorted(games, key=lambda past: -past.played_at)


def fitting(games: Iterable[PastGame], newcomer: PastGame | None = None) -> list[PastGame]:
    """Those that the list has room for, newest first. The newcomer is one of them, however old.

    Old unfinished games go before any finished one.
    """
    ranked = [*filter(None, [newcomer]), *newest_first(games)]
    ranked[LATEST:] = sorted(ranked[LATEST:], key=lambda past: past.result is None)
    return newest_first(ranked[:KEPT_GAMES])


def pack(games: Iterable[PastGame]) -> str:
    return packing.pack_timeline([(past.played_at, _row(past)) for past in newest_first(games)])


def unpack(text: str) -> list[PastGame]:
    return [_from_row(played_at, *row) for played_at, row in packing.unpack_timeline(text)]


def _row(past: PastGame) -> packing.Row:
    scored = SCORED_WITHOUT_DEVICE if past.without_device else SCORED
    return (
        notation.to_number(past.game),
        OPPONENTS.index(past.opponent),
        past.side is Mark.O,
        past.start if past.practice else scored,
        past.assisted,
        past.tag,
    )


def _from_row(
    played_at: float, moves: int, opponent: int, side: int, start: int, assisted: int, tag: int
) -> PastGame:
    practice = start < SCORED
    return PastGame(
        notation.from_number(moves),
        OPPONENTS[opponent],
        Mark.O if side else Mark.X,
        practice,
        played_at,
        start if practice else 0,
        bool(assisted),
        tag,
        without_device=start == SCORED_WITHOUT_DEVICE,
    )
