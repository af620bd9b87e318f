"""The chances over a game. A step is 1 wide, and a point of chance 1 high."""

from collections.abc import Sequence
from typing import NamedTuple

from games.core.board import Mark
from games.core.ultimate.analysis import Assessment


class Plot(NamedTuple):
    assessments: Sequence[Assessment]
    side: Mark  # whose chances are up

    @property
    def other(self) -> Mark:
        return self.side.other

    @property
    def width(self) -> int:
        return len(self.assessments)

    @property
    def points(self) -> str:
        steps = enumerate(self.assessments)
        return " ".join(f"{step},{each.chance_of(self.other)}" for step, each in steps)
