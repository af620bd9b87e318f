"""The large board for study: its squares can be links, and carry what was found."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, cast

from django.utils.translation import gettext as _

from games.board.diagram import Diagram, Input, Square
from games.board.variants import BoardOverlay
from games.core.board import Mark
from games.core.game import Move
from games.core.ultimate.analysis import Grade
from games.core.ultimate.board import UltimateGame
from games.review.ultimate import words
from games.review.ultimate.words import Figure


class StudySquare(NamedTuple):
    plain: Square
    link: str = ""
    figure: Figure | None = None  # what it leads to
    ghost: Move | None = None  # a move to come, numbered from 1
    grade: Grade | None = None  # of the move that was played here
    figure_grade: Grade | None = None  # by how far the figure falls short of the star's
    hides_figure: bool = False

    @property
    def label(self) -> str:
        ghost = self.ghost and _("then %(mark)s, step %(number)d") % self.ghost._asdict()
        said = [
            self.plain.label,
            self.grade and words.GRADES[self.grade],
            self.figure and self.figure.in_full,
            ghost,
        ]
        return ", ".join(map(str, filter(None, said)))

    @property
    def sign(self) -> str:
        return words.SIGNS[self.grade] if self.grade else ""


@dataclass(frozen=True)
class StudyDiagram(Diagram):
    links: Mapping[int, str] = field(default_factory=dict)
    figures: Mapping[int, Figure] = field(default_factory=dict)
    ghosts: Mapping[int, Move] = field(default_factory=dict)
    grades: Mapping[int, Grade] = field(default_factory=dict)
    hidden_figures: Container[int] = ()
    stars_are_past: bool = False  # they could have been played instead of the last move

    is_for_study = True

    @property
    def overlays(self) -> list[BoardOverlay]:
        """Make a won board faint if a better square is starred in it."""
        starred = [square // 10 for square in self.annotations.starred]
        return [
            small._replace(is_faint=True) if small.winner and small.number in starred else small
            for small in cast(list[BoardOverlay], super().overlays)
        ]

    def decorate(self, square: Square) -> StudySquare:
        number, figure = square.number, self.figures.get(square.number)
        if number // 10 in [star // 10 for star in self.annotations.starred]:
            square = square._replace(is_covered=False)
        if square.starred and self.stars_are_past:
            square = square._replace(preview=None)
        return StudySquare(
            square,
            self.links.get(number, ""),
            figure,
            self.ghosts.get(number),
            self.grades.get(number),
            figure and Grade.of(self.figures[self.annotations.starred[0]].chance - figure.chance),
            number in self.hidden_figures,
        )


def either_side() -> Input:
    return Input(marks=tuple(Mark), submits=False)


def ghosts(game: UltimateGame, line: Iterable[int]) -> dict[int, Move]:
    """The numbered marks of a line that follows this game, by square."""
    marks = (game.board.turn.other, game.board.turn)
    return {square: Move(n, marks[n % 2], square) for n, square in enumerate(line, start=1)}
