"""Which lessons there are, and how far a player has come in each."""

from typing import NamedTuple

from games.board import wording
from games.board.variants.base import AnyVariant
from games.learn.classic import lessons as classic
from games.learn.lessons import AnyLesson
from games.learn.ultimate import lessons as ultimate
from games.learn.ultimate.rules import RULES
from games.players.models import Player


class Row(NamedTuple):
    lesson: AnyLesson
    done: int

    @classmethod
    def of(cls, lesson: AnyLesson, player: Player) -> "Row":
        return cls(lesson, lesson.done(lesson.progress(player)))

    @property
    def is_done(self) -> bool:
        return self.done == self.lesson.total


def lessons() -> dict[str, AnyLesson]:
    """All but a player's own mistakes, by name."""
    both: list[AnyLesson] = [
        *map(classic.lesson_of, wording.KINDS),
        *map(ultimate.lesson_of, RULES),
    ]
    return {lesson.name: lesson for lesson in both}


def rows(player: Player, variant: AnyVariant) -> list[Row]:
    return [Row.of(lesson, player) for lesson in lessons().values() if lesson.variant is variant]
