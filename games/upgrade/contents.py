"""What a legacy cookie holds, whichever its format."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, NamedTuple

from games.board.variants import Versus
from games.core.game import Game
from games.learn.progress import Progress
from games.local.play import Play
from games.players.models import PastGame

Json = Any

# Cookies name an opponent by its place here, whatever levels there are today.
OPPONENTS = (Versus.EASY, Versus.MEDIUM, Versus.HARD, Versus.LOCAL)


class ListedGame(NamedTuple):
    past: PastGame  # unsaved
    without_id: bool  # its result was scored before browsers had ids


@dataclass
class VariantRecord:
    """What a cookie holds of one game. Counts are keyed by `score_key`."""

    play: Play
    games: list[ListedGame]  # newest first
    is_counted: bool  # the game on the board has ended, and the score includes it
    put_aside: PastGame | None  # one of the games
    older: Counter[str]
    horizon: int = 0
    shares: dict[int, Counter[str]] = field(default_factory=dict)
    undone: list[tuple[Game, datetime]] = field(default_factory=list)  # mistakes in no listed game


class CookieContents(NamedTuple):
    variants: list[VariantRecord]
    lessons: dict[str, Progress]
    cleared_at: datetime  # online games that ended by then were cleared
    browser_id: str = ""


def moment(timestamp: float) -> datetime:
    return datetime.fromtimestamp(round(timestamp, 2), UTC)


def bits_of(number: int) -> frozenset[int]:
    return frozenset(place for place in range(number.bit_length()) if number >> place & 1)
