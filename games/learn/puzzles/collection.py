"""The puzzles that are shipped, and which of them belongs to a day."""

from datetime import date
from functools import cache
from pathlib import Path
from typing import NamedTuple

from django.urls import reverse
from django.utils import timezone

from games.core.ultimate import notation
from games.core.ultimate.board import UltimateGame

FILE = Path(__file__).with_name("puzzles.txt")
FIRST_DAY = date(2026, 12, 28)  # a Monday, and the day of puzzle 1
WITHIN_BY_WEEKDAY = (2, 2, 3, 3, 3, 4, 4)
# After so many days they begin again. It is not the file's length, so that no addition moves a day.
ROTATION = 158 * 7


class Puzzle(NamedTuple):
    number: int
    within: int  # the moves to win in
    moves: str  # that lead to its start

    @property
    def start(self) -> UltimateGame:
        return notation.parse(self.moves)

    @property
    def url(self) -> str:
        return reverse("puzzle", args=[self.number])


@cache
def by_number() -> dict[int, Puzzle]:
    lines = map(str.split, FILE.read_text("ascii").splitlines())
    return {int(number): Puzzle(int(number), int(within), moves) for number, within, moves in lines}


def puzzle_of(day: date) -> Puzzle:
    return by_number()[(day - FIRST_DAY).days % ROTATION + 1]


def todays_puzzle() -> Puzzle:
    return puzzle_of(timezone.localdate())
