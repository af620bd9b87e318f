"""How far the player has come in each lesson, as the session holds it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

PREFIX = "lesson "  # each has a key of its own, so that answers in two lessons never conflict


class Progress(NamedTuple):
    """A player's progress in one lesson."""

    seed: int = 0  # picks and turns the positions, so that a reload shows the same one
    done: frozenset[int] = frozenset()  # the positions learnt, or 0 to 4 for answers in a row
    turn: int = 0  # how many positions have been left behind
    missed: tuple[tuple[int, int], ...] = ()  # positions, each with the turn when it comes back
    answered: str = ""  # the moves of this turn's position and the answer, once it is given
    results: tuple[bool, ...] = ()  # of the positions that this round has left behind
    repeats: bool = False  # the lesson was finished before this round began
    was_finished: bool = False  # when the latest position was left behind
    asked: tuple[int, ...] = ()  # the positions that this round has had answers to

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Progress:
        typed: dict[str, Any] = {
            "done": frozenset(stored["done"]),
            "missed": tuple(map(tuple, stored["missed"])),
            "results": tuple(stored["results"]),
            "asked": tuple(stored.get("asked", ())),
        }
        return cls(**stored | typed)

    def as_json(self) -> dict[str, Any]:
        return self._asdict() | {
            "done": sorted(self.done),
            "missed": list(map(list, self.missed)),
            "results": list(self.results),
            "asked": list(self.asked),
        }

    def merged_with(self, other: Progress) -> Progress:
        """Merge two players' progress: all that either has learnt, and the further round."""
        further = max(self, other, key=lambda each: each.turn)
        return further._replace(done=self.done | other.done)


def progress_in(session: Mapping[str, Any], lesson: str) -> Progress:
    stored = session.get(PREFIX + lesson)
    return Progress.from_json(stored) if stored else Progress()


def lessons_begun(session: Mapping[str, Any]) -> list[str]:
    return [key.removeprefix(PREFIX) for key in session if key.startswith(PREFIX)]
