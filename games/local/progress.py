"""How far the player has come in the lessons. It is here because `local` keeps the session."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple


class Standing(NamedTuple):
    """In one lesson."""

    done: int = 0  # a bit for each position learnt, or for each right answer in a row
    turn: int = 0  # how many positions have been left behind
    missed: tuple[tuple[int, int], ...] = ()  # positions, each with the turn when it comes back
    answered: str = ""  # the moves of this turn's position and the answer, once it is given
    results: tuple[bool, ...] = ()  # of the positions that this round has left behind
    repeats: bool = False  # the lesson was finished before this round began
    was_finished: bool = False  # when the latest position was left behind


class Progress(NamedTuple):
    seed: int = 0  # picks and turns the positions, so that a reload shows the same one
    lessons: Mapping[str, Standing] = {}

    def of(self, lesson: str) -> Standing:
        return self.lessons.get(lesson, Standing())

    def updated(self, lesson: str, standing: Standing) -> Progress:
        return self._replace(lessons={**self.lessons, lesson: standing})
