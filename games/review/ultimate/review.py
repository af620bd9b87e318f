"""The context of Ultimate's review: the verdict on one move, the plot and the list."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.board import wording
from games.board.components import Link, Step
from games.board.diagram import Annotations
from games.core.board import Mark
from games.core.ultimate.accuracy import accuracy
from games.core.ultimate.analysis import Assessment, Grade, TurningPoint
from games.core.ultimate.board import UltimateGame
from games.core.ultimate.review import Review
from games.review import shared
from games.review.shared import AnalysisParams, ReviewParams
from games.review.ultimate import words
from games.review.ultimate.analysis_board import analysis_url
from games.review.ultimate.diagram import StudyDiagram, either_side, ghosts
from games.review.ultimate.words import Figure


class Plot(NamedTuple):
    """The chances over a game. A step is 1 wide, and a point of chance 1 high."""

    assessments: Sequence[Assessment]
    side: Mark  # whose chances are up

    @property
    def width(self) -> int:
        return len(self.assessments)

    @property
    def points(self) -> str:
        steps = enumerate(self.assessments)
        return " ".join(f"{step},{each.chance_of(self.side.other)}" for step, each in steps)


class ReviewedMove(NamedTuple):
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
        """Its distance from the top of the plot."""
        return 100 - self.figure.chance


class UltimateReviewContext(shared.StepContext):
    headline: str
    description: str  # for a link's preview
    point: TurningPoint | None  # if the move shown is criticised; the next three are about it
    sign: str
    verdict: str
    star_place: str
    deciding: int | None
    plot: Plot
    accuracies: dict[Mark, int | None]
    counts: list[tuple[Grade, str, object, int, int]]
    entries: list[ReviewedMove]


def ultimate_review_context(
    game: UltimateGame, params: ReviewParams, review: Review, loser: Mark | None
) -> UltimateReviewContext:
    side, resigned = params.viewpoint.side, params.viewpoint.resigned
    own = [point for point in review.points.values() if side in (None, point.move.mark)]
    step = _first_step(game, review, own) if params.step is None else params.step
    shown, navigation = game.truncate(step), shared.step_links(game, step, params)
    origin = AnalysisParams(game, params._replace(step=step), furthest=shown)
    point, numbers = review.points.get(step), [each.move.number for each in own]
    if point in own:
        retry = game.truncate(step - 1)
    elif shown.board.outcome and review.deciding in numbers:
        retry = game.truncate(review.deciding - 1)
    else:
        retry = shared.retry_position(shown, side)
    diagram, remark = _diagram(shown, review, origin), _remark(game, params, review, step)
    links = (_analysis_board(shown, review, origin),)
    return UltimateReviewContext(
        **shared.step_context(
            navigation, params, diagram, detail=remark, links=links, retry=retry, mistakes=numbers
        ),
        headline=words.result(game, side, resigned),
        description=words.result(game, None, resigned),
        point=point,
        sign=words.SIGNS[point.grade] if point else "",
        verdict=words.verdict(point, side) if point else "",
        star_place=wording.place(point.better) if point else "",
        deciding=review.deciding,
        plot=Plot(review.assessments, side or Mark.X),
        accuracies={mark: accuracy(game, mark, loser) for mark in Mark},
        counts=_counts(review),
        entries=[
            ReviewedMove(
                link, Figure.of(after, side or Mark.X), review.points.get(link.move.number)
            )
            for link, after in zip(navigation.steps, review.assessments[1:], strict=True)
        ],
    )


def _first_step(game: UltimateGame, review: Review, own: list[TurningPoint]) -> int:
    """The step to open at: the viewer's deciding move, or else their costliest, or the end."""

    def weight(point: TurningPoint) -> tuple[bool, int, int]:
        return point.move.number == review.deciding, point.loss, point.move.number

    return max(own, key=weight).move.number if own else game.length


def _remark(game: UltimateGame, params: ReviewParams, review: Review, step: int) -> str:
    if point := review.points.get(step):
        return words.why(review.reasons[step], point.move.mark)
    if step == 0:
        return words.standing(review.assessments[0])
    if step == game.length and (game.board.outcome or params.viewpoint.resigned):
        return words.summary(review, params.viewpoint.side, params.viewpoint.resigned)
    return words.passing_remark(game.moves[step - 1], *review.assessments[step - 1 : step + 1])


def _diagram(shown: UltimateGame, review: Review, origin: AnalysisParams) -> StudyDiagram:
    """The board, whose legal squares link to the analysis board. A criticised move gets a star."""
    links = {square: analysis_url(shown, origin, square) for square in shown.board.legal_moves}
    if not (point := review.points.get(shown.length)):
        return StudyDiagram(shown, either_side(), Annotations(coordinates=True), links=links)
    reason, before = review.reasons[shown.length], shown.before_last_move()
    line = (reason and reason.line) or point.after.line
    ahead = {square: analysis_url(shown, origin, *line[:n]) for n, square in enumerate(line, 1)}
    return StudyDiagram(
        shown,
        either_side(),
        Annotations(ringed=(reason and reason.square,), starred=(point.better,), coordinates=True),
        links=ahead | links | {point.better: analysis_url(before, origin, point.better)},
        ghosts=ghosts(shown, line),
        grades={point.move.square: point.grade},
        stars_are_past=True,
    )


def _analysis_board(shown: UltimateGame, review: Review, origin: AnalysisParams) -> Link:
    """A link to the analysis board, where a marked move is taken back to try another."""
    start = shown.before_last_move() if shown.length in review.points else shown
    proven = review.assessments[start.length].proven
    url = analysis_url(start, origin._replace(shows_line=bool(proven and proven.winner)))
    return Link("explore", url, _("Analysis board"))


def _counts(review: Review) -> list[tuple[Grade, str, object, int, int]]:
    """Each grade that is marked, with its sign, its name, and how often X and O got it."""
    counted = Counter((point.grade, point.move.mark) for point in review.points.values())
    return [
        (grade, sign, words.GRADES[grade], counted[grade, Mark.X], counted[grade, Mark.O])
        for grade, sign in words.SIGNS.items()
        if sign
    ]
