"""A game as the history lists it, and which games a full list keeps."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from zlib import crc32

from games.board.variant import AnyVariant
from games.board.variants import variant_of
from games.core import notation
from games.core.board import Mark
from games.core.game import AnyGame
from games.core.solver import Result, result_for
from games.local import packing
from games.local.setup import OPPONENTS, Opponent

SHORT = 9  # digits; the cookie has no room to spell out longer games
LATEST = 5  # these stay in a full list even if unfinished


@dataclass(frozen=True)
class PastGame:
    """Two finished games are the same one only if all of this is equal."""

    game: AnyGame
    opponent: Opponent
    side: Mark
    practice: bool
    played_at: float  # to a hundredth of a second
    start: int = 0  # how many moves a practice game began with
    assisted: bool = False  # by hints or Undo
    tag: int = 0  # random, and kept as the game goes on
    without_device: bool = False  # its result was scored before devices had ids

    @property
    def variant(self) -> AnyVariant:
        return variant_of(self.game)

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
        moves = notation.write(self.game)
        name = moves if len(moves) <= SHORT else packing.pack_number(crc32(moves.encode()))
        return f"{self.tag}-{name}"


def newest_first(games: Iterable[PastGame]) -> list[PastGame]:
    return sorted(games, key=lambda past: -past.played_at)


def fitting(
    games: Iterable[PastGame], newcomer: PastGame | None = None, on_offer: str = ""
) -> list[PastGame]:
    """Those that the list has room for, newest first.

    The newcomer is one of them, however old, and so is the one whose key Continue offers. Other old
    unfinished games go before any finished one.
    """

    def expendable(past: PastGame) -> int:
        return 0 if past.result is not None else -1 if past.key == on_offer else 1

    ranked = [*filter(None, [newcomer]), *newest_first(games)]
    ranked[LATEST:] = sorted(ranked[LATEST:], key=expendable)
    return newest_first(ranked[: ranked[0].variant.kept_games]) if ranked else []


def pack(games: Iterable[PastGame]) -> str:
    return packing.pack_timeline([(past.played_at, _row(past)) for past in newest_first(games)])


def unpack(text: str, variant: AnyVariant) -> list[PastGame]:
    return [_from_row(variant, *event) for event in packing.unpack_timeline(text)]


def _row(past: PastGame) -> packing.Row:
    # Practice is packed with its start. Other games have a number that no start can be.
    scored = len(past.variant.squares) + past.without_device
    return (
        past.variant.to_number(past.game),
        OPPONENTS.index(past.opponent),
        past.side is Mark.O,
        past.start if past.practice else scored,
        past.assisted,
        past.tag,
    )


def _from_row(variant: AnyVariant, played_at: float, row: packing.Row) -> PastGame:
    moves, opponent, side, start, assisted, tag = row
    practice = start < len(variant.squares)
    return PastGame(
        variant.from_number(moves),
        OPPONENTS[opponent],
        Mark.O if side else Mark.X,
        practice,
        played_at,
        start if practice else 0,
        bool(assisted),
        tag,
        without_device=start > len(variant.squares),
    )
