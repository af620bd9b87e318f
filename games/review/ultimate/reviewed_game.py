"""A game of Ultimate and its review, as the template shows them."""

from collections import Counter
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.board import wording
from games.board.components import Link, Step
from games.board.diagram import Annotations
from games.core.board import Mark
from games.core.ultimate.analysis import Grade, TurningPoint
from games.core.ultimate.board import UltimateGame
from games.core.ultimate.review import Review
from games.review import frame
from games.review.forms import Asked, Explored
from games.review.ultimate import words
from games.review.ultimate.analysis_board import address
from games.review.ultimate.diagram import StudyDiagram, either_side, ghosts
from games.review.ultimate.plot import Plot
from games.review.ultimate.words import Figure


class Entry(NamedTuple):
    """A move, in the list and in the plot."""

    step: Step
    figure: Figure
    point: TurningPoint | None

    @property
    def grade(self) -> Grade:
        return self.point.grade if self.point else Grade.GOOD

    @property
    def sign(self) -> str:
        return words.SIGNS[self.grade]

    @property
    def grade_in_words(self) -> object:
        return words.GRADES[self.grade]

    @property
    def depth(self) -> int:
        """From the top of the plot."""
        return 100 - self.figure.chance


def context(game: UltimateGame, asked: Asked, review: Review) -> dict[str, object]:
    side, resigned = asked.viewpoint.side, asked.viewpoint.resigned
    own = [point for point in review.points.values() if side in (None, point.move.mark)]
    step = _first_step(game, review, own) if asked.step is None else asked.step
    shown, steps = game.truncate(step), frame.navigation(game, step, asked)
    origin = Explored(game, asked._replace(step=step), furthest=shown)
    point, numbers = review.points.get(step), [each.move.number for each in own]
    if point in own:
        retry = game.truncate(step - 1)
    elif shown.board.outcome and review.deciding in numbers:
        retry = game.truncate(review.deciding - 1)
    else:
        retry = frame.retry_position(shown, side)
    return {
        **frame.context(steps, asked, retry, numbers),
        **(_criticised(shown, review, origin) if point else _let_pass(shown, origin)),
        "commentary": frame.commentary(
            steps, _remark(game, asked, review, step), _analysis_board(shown, review, origin)
        ),
        "headline": words.result(game, side, resigned),
        "description": words.result(game, None, resigned),
        "deciding": review.deciding,
        "plot": Plot(review.assessments, side or Mark.X),
        "counts": _counts(review),
        "entries": [
            Entry(link, Figure.of(after, side or Mark.X), review.points.get(link.move.number))
            for link, after in zip(steps.steps, review.assessments[1:], strict=True)
        ],
    }


def _first_step(game: UltimateGame, review: Review, own: list[TurningPoint]) -> int:
    """The viewer's deciding move, or else their costliest. A loser may have neither."""

    def weight(point: TurningPoint) -> tuple[bool, int, int]:
        return point.move.number == review.deciding, point.loss, point.move.number

    return max(own, key=weight).move.number if own else game.length


def _remark(game: UltimateGame, asked: Asked, review: Review, step: int) -> str:
    if point := review.points.get(step):
        return words.why(review.reasons[step], point.move.mark)
    if step == 0:
        return words.standing(review.assessments[0])
    if step == game.length and (game.board.outcome or asked.viewpoint.resigned):
        return words.summary(review, asked.viewpoint.side, asked.viewpoint.resigned)
    return words.passing_remark(game.moves[step - 1], *review.assessments[step - 1 : step + 1])


def _criticised(shown: UltimateGame, review: Review, origin: Explored) -> dict[str, object]:
    """The board and the verdict at a move that has a star."""
    point, reason = review.points[shown.length], review.reasons[shown.length]
    before, line = shown.truncate(shown.length - 1), (reason and reason.line) or point.after.line
    links = {square: address(shown, origin, *line[:n]) for n, square in enumerate(line, start=1)}
    links |= _links(shown, origin) | {point.better: address(before, origin, point.better)}
    return {
        "diagram": StudyDiagram(
            shown,
            either_side(),
            Annotations(
                ringed=(reason and reason.square,), starred=(point.better,), coordinates=True
            ),
            links=links,
            ghosts=ghosts(shown, line),
            grades={point.move.square: point.grade},
            stars_are_past=True,
        ),
        "point": point,
        "sign": words.SIGNS[point.grade],
        "verdict": words.verdict(point, origin.asked.viewpoint.side),
        "star_place": wording.place(point.better),
    }


def _let_pass(shown: UltimateGame, origin: Explored) -> dict[str, object]:
    annotations = Annotations(coordinates=True)
    return {"diagram": StudyDiagram(shown, either_side(), annotations, links=_links(shown, origin))}


def _analysis_board(shown: UltimateGame, review: Review, origin: Explored) -> Link:
    """A marked move is taken back there, to try another. A forced win shows its line."""
    start = shown.truncate(shown.length - 1) if shown.length in review.points else shown
    proven = review.assessments[start.length].proven
    url = address(start, origin._replace(shows_line=bool(proven and proven.winner)))
    return Link("explore", url, _("Analysis board"))


def _links(shown: UltimateGame, origin: Explored) -> dict[int, str]:
    return {square: address(shown, origin, square) for square in shown.board.legal_moves}


def _counts(review: Review) -> list[tuple[Grade, str, object, int, int]]:
    """Each grade that is marked, with its sign, its name, and how often X and O got it."""
    counted = Counter((point.grade, point.move.mark) for point in review.points.values())
    return [
        (grade, sign, words.GRADES[grade], counted[grade, Mark.X], counted[grade, Mark.O])
        for grade, sign in words.SIGNS.items()
        if sign
    ]
