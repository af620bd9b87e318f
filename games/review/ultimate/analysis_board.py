"""The analysis board's context: a position of Ultimate, and what each square leads to."""

from typing import NamedTuple

from django.urls import reverse
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.board import wording
from games.board.components import Commentary, Link, Navigation, Step
from games.board.diagram import Annotations
from games.board.variants import ULTIMATE
from games.board.wording import join_sentences
from games.core import notation
from games.core.board import Mark
from games.core.ultimate.analysis import Grade, TurningPoint, assess, loss
from games.core.ultimate.board import UltimateGame
from games.core.ultimate.options import Options, assess_checked, weigh, weigh_square
from games.core.ultimate.reasons import reason_for
from games.review import shared
from games.review.shared import AnalysisParams, ReviewParams
from games.review.ultimate import words
from games.review.ultimate.diagram import StudyDiagram, either_side, ghosts
from games.review.ultimate.words import Figure
from games.web.http import query_string

FEW_SQUARES = 9  # with more, only the best show their figure at first
BEST_FEW = 3


class Arrows(NamedTuple):
    previous_url: str
    next_url: str
    is_at_start: bool
    is_at_end: bool


class AnalysisContext(shared.StudyContext):
    standing: dict[Mark, Figure]
    moves: list[tuple[Step, str]]  # each with its address
    navigation: Arrows
    best_url: str


def analysis_url(game: UltimateGame, params: AnalysisParams, *then: int) -> str:
    """The board's address after this game and `then` some squares. It keeps the parameters."""
    moves, furthest = "".join(map(str, (*game.squares, *then))), notation.write(params.furthest)
    path = reverse("ultimate_explore", args=[moves] if moves else [])
    query = query_string(
        f"review={notation.write(params.reviewed)}" if params.reviewed.squares else "",
        *_review_query(params.review),
        f"to={furthest}" if furthest.startswith(moves) and furthest != moves else "",
        "line=1" if params.shows_line else "",
        "all=1" if params.shows_all else "",
    )
    return path + query


def analysis_context(game: UltimateGame, params: AnalysisParams) -> AnalysisContext:
    if params.furthest.squares[: game.length] != game.squares:
        params = params._replace(furthest=game)
    board, options, viewpoint = game.board, weigh(game.board), params.review.viewpoint
    line, furthest = options.standing.line, params.furthest
    figures = {square: Figure.of(after, board.turn) for square, after in options.squares.items()}
    ranked = sorted(figures, key=lambda square: (square != line[0], -figures[square].chance))
    hidden = ranked[BEST_FEW:] if len(ranked) > FEW_SQUARES and not params.shows_all else []
    return AnalysisContext(
        variant=ULTIMATE,
        viewpoint=viewpoint,
        diagram=StudyDiagram(
            game,
            either_side(),
            Annotations(starred=line[:1], coordinates=True),
            links={square: analysis_url(game, params, square) for square in board.legal_moves},
            figures=figures,
            hidden_figures=hidden,
            ghosts=ghosts(game, line) if params.shows_line else {},
        ),
        commentary=_commentary(game, options, params),
        standing={mark: Figure.of(options.standing, mark) for mark in Mark},
        moves=[
            (
                step,
                analysis_url(ULTIMATE.empty_game, params, *furthest.squares[: step.move.number]),
            )
            for step in Navigation(furthest, game.length).steps
        ],
        navigation=Arrows(
            analysis_url(game.before_last_move(), params),
            analysis_url(furthest.truncate(game.length + 1), params),
            is_at_start=not game.squares,
            is_at_end=game == furthest,
        ),
        best_url=analysis_url(game, params, line[0]) if line else "",
        retry=shared.retry_from(game, viewpoint.side or board.turn, viewpoint) if line else None,
        reviewed=notation.write(params.reviewed),
        back=_back(params),
        link=params.review.address,
    )


def _commentary(game: UltimateGame, options: Options, params: AnalysisParams) -> Commentary:
    board = game.board
    move = ULTIMATE.coach.announcement(game, max(game.length - 1, 0))
    said = Commentary(wording.status(board), announcement=move)
    if board.outcome:
        verdict = wording.verdict(board.outcome.winner, None)
        return said._replace(message=verdict, detail=ULTIMATE.coach.ending(game, None).cause)
    task = _("Try a square for %(mark)s") % {"mark": board.turn}
    said = said._replace(
        message=words.standing(options.standing) if options.standing.proven else task,
        links=_switches(game, params),
    )
    if params.shows_line:
        return said._replace(detail=_("The numbered marks are the best line."))
    if criticism := _criticism(game):
        verdict = _("Move %(number)d was not the best") % {"number": game.length}
        return said._replace(message=verdict, detail=criticism)
    proven = [bool(after.proven) for after in options.squares.values()]
    key = join_sentences(
        "" if all(proven) else _("A number is %(mark)s’s estimated chance in percent."),
        _("For %(mark)s, ▲ wins, = draws and ▼ loses.") if any(proven) else "",
    )
    return said._replace(detail=key % {"mark": board.turn})


def _criticism(game: UltimateGame) -> str:
    """If the last move was a poor one, the reason that a review gives for it."""
    if not game.squares:
        return ""
    board, move = game.before_last_move().board, game.moves[-1]
    before = assess_checked(board)
    cost = loss(move, before, weigh_square(board, move.square))
    if move.square == before.best or Grade.of(cost) is Grade.GOOD:
        return ""
    point = TurningPoint(move, before.line[0], before, assess(game.board))
    # On this board, the star is for the next move.
    better = _("“%(place)s”") % {"place": capfirst(wording.place(point.better))}
    reason = reason_for(board, point)
    return words.why(reason, move.mark).replace("★", better) if reason else ""


def _switches(game: UltimateGame, params: AnalysisParams) -> tuple[Link, ...]:
    """Links that switch between the figures and the best line, and between few figures and all."""
    to_line = analysis_url(game, params._replace(shows_line=not params.shows_line))
    if params.shows_line:
        return (Link("line", to_line, pgettext("on the squares", "Chances"), swaps=True),)
    line = Link("line", to_line, _("Best line"), swaps=True)
    if len(game.board.legal_moves) <= FEW_SQUARES:
        return (line,)
    to_all = analysis_url(game, params._replace(shows_all=not params.shows_all))
    label = _("Best three") if params.shows_all else _("All squares")
    return Link("all", to_all, label, swaps=True), line


def _back(params: AnalysisParams) -> Link:
    if not params.reviewed.squares:
        return shared.back_link(params.review.viewpoint, ULTIMATE.play_url)
    url = ULTIMATE.review_url(params.reviewed) + query_string(*_review_query(params.review))
    return Link("back", url, _("Back to the review"))


def _review_query(params: ReviewParams) -> tuple[str, ...]:
    step = "" if params.step is None else f"step={params.step}"
    return params.viewpoint.query, params.language, step
