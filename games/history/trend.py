"""Whether a player's figures have changed by more than luck would explain, and their plot."""

from collections.abc import Sequence
from itertools import chain
from math import sqrt
from statistics import fmean
from typing import NamedTuple

# The trend compares so many with those before, or with few games the later half.
RECENT_GAMES = 10
MAX_GAMES = 50
MIN_GAMES = 10  # for a comparison
MIN_T = 2.3  # Student's t. Steady play passes it about once in thirty times.
MIN_CHANGE = 3  # points
SMOOTHING = 4  # games on each side of a point of the line

# Of one game, from 0 to 100: its accuracy, or a figure for each classic choice that mattered.
Figures = Sequence[int]


class Period(NamedTuple):
    games: int
    percent: int

    @classmethod
    def of(cls, games: Sequence[Figures]) -> "Period":
        return cls(len(games), round(fmean(_flat(games))))


class Trend(NamedTuple):
    games: int
    recent: Period
    earlier: Period | None  # None with too few games
    change: str  # "up", "down", or "" if it may be luck
    dots: str  # SVG paths, on a canvas of 100 by 100
    line: str

    @property
    def games_needed(self) -> int:
        return MIN_GAMES - self.games


def trend(games: Sequence[Figures]) -> Trend:
    """Compare the latest games with those before. Takes at least one, the oldest first."""
    count = len(games)
    places = [round(100 * number / (max(count, MIN_GAMES) - 1), 1) for number in range(count)]
    dots = "".join(f"M{x} {100 - fmean(game):.0f}h0" for x, game in zip(places, games, strict=True))
    if count < MIN_GAMES:
        return Trend(count, Period.of(games), None, "", dots, "")
    border = count - min(RECENT_GAMES, count // 2)
    earlier, recent = games[:border], games[border:]
    line = "M" + " ".join(f"{x} {100 - _smoothed(games, n):.1f}" for n, x in enumerate(places))
    change = _change(_flat(earlier), _flat(recent))
    return Trend(count, Period.of(recent), Period.of(earlier), change, dots, line)


def _change(earlier: list[int], recent: list[int]) -> str:
    """A two-sample t-test, with pooled variance."""
    before, now = fmean(earlier), fmean(recent)
    squares = sum((x - before) ** 2 for x in earlier) + sum((x - now) ** 2 for x in recent)
    variance = squares / (len(earlier) + len(recent) - 2)
    error = sqrt(variance * (1 / len(earlier) + 1 / len(recent)))
    if abs(now - before) < max(MIN_CHANGE, MIN_T * error):
        return ""
    return "up" if now > before else "down"


def _smoothed(games: Sequence[Figures], middle: int) -> float:
    """A moving average in which nearer games weigh more."""
    near = range(max(0, middle - SMOOTHING), min(len(games), middle + SMOOTHING + 1))
    weighted = [(SMOOTHING + 1 - abs(number - middle), games[number]) for number in near]
    total = sum(weight * sum(game) for weight, game in weighted)
    return total / sum(weight * len(game) for weight, game in weighted)


def _flat(games: Sequence[Figures]) -> list[int]:
    return list(chain.from_iterable(games))
