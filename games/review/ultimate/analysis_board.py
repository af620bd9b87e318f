"""A position of Ultimate and what its squares lead to, as the template shows them."""

from typing import NamedTuple

from django.urls import reverse
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from games.board import wording
from games.board.cached_parts import Control
from games.board.commentary import Commentary, Link
from games.board.diagram import Annotations
from games.board.ultimate.variant import ULTIMATE
from games.core import notation
from games.core.board import Mark
from games.core.ultimate.analysis import Grade, TurningPoint, assess, loss
from games.core.ultimate.board import UltimateGame
from games.core.ultimate.options import Options, assess_checked, weigh, weigh_square
from games.core.ultimate.reasons import reason_for
from games.review import frame
from games.review.forms import Explored
from games.review.ultimate import words
from games.review.ultimate.diagram import StudyDiagram, either_side, ghosts
from games.review.ultimate.words import Figure
from games.web.responses import query_of


class Arrows(NamedTuple):
    """One takes a move back, and the other plays the star."""

    previous_url: str
    next_url: str
    is_at_start: bool
    is_at_end: bool


def address(game: UltimateGame, explored: Explored, *then: int) -> str:
    """Of the position after this game and `then` some squares. It keeps the way back."""
    moves = "".join(map(str, (*game.squares, *then)))
    path = reverse("ultimate_explore", args=[moves] if moves else [])
    query = query_of(
        f"review={notation.write(explored.reviewed)}" if explored.reviewed.squares else "",
        *_of_review(explored),
        "line=1" if explored.shows_line else "",
    )
    return path + query


def context(game: UltimateGame, explored: Explored) -> dict[str, object]:
    board, options = game.board, weigh(game.board)
    line = options.standing.line
    coming, side = ghosts(game, line), explored.asked.viewpoint.side
    return {
        "variant": ULTIMATE,
        "viewpoint": explored.asked.viewpoint,
        "diagram": StudyDiagram(
            game,
            either_side(),
            Annotations(starred=line[:1]),
            links={square: address(game, explored, square) for square in board.legal_moves},
            figures={s: Figure.of(after, board.turn) for s, after in options.squares.items()},
            ghosts=coming if explored.shows_line else {},
        ),
        "commentary": _commentary(game, options, shows_line=explored.shows_line),
        "standing": {mark: Figure.of(options.standing, mark) for mark in Mark},
        "best_line": [
            (wording.list_entry(move), address(game, explored, *line[: move.number]))
            for move in coming.values()
        ],
        "line_switch": _line_switch(game, explored) if line else None,
        "navigation": Arrows(
            address(game.truncate(max(game.length - 1, 0)), explored),
            address(game, explored, *line[:1]),
            is_at_start=not game.squares,
            is_at_end=not line,
        ),
        "controls": (Control(frame.Action.RETRY, enabled=not board.outcome, primary=True),),
        "retry": frame.retry_from(game, side),
        "reviewed": notation.write(explored.reviewed),
        "back": _back(explored),
        "link": explored.asked.address,
    }


def _commentary(game: UltimateGame, options: Options, *, shows_line: bool) -> Commentary:
    board = game.board
    said = Commentary(
        wording.status(board),
        _("Tap a square to try it."),
        announcement=ULTIMATE.coach.announcement(game, max(game.length - 1, 0)),
    )
    if board.outcome:
        return said._replace(message=words.result(game, None))
    if criticism := not shows_line and _criticism(game):
        return said._replace(message=criticism)
    if options.standing.proven:
        said = said._replace(message=words.standing(options.standing))
    if shows_line:
        return said._replace(detail=_("The numbered marks are the best line. Tap ★ to follow it."))
    proven = [bool(after.proven) for after in options.squares.values()]
    keys = [
        "" if all(proven) else _("A number is %(mark)s’s estimated chance in percent."),
        _("For %(mark)s, ▲ wins, = draws and ▼ loses.") if any(proven) else "",
    ]
    return said._replace(detail=" ".join(key % {"mark": board.turn} for key in keys if key))


def _criticism(game: UltimateGame) -> str:
    """If the last move was a poor one, the reason that a review gives for it."""
    if not game.squares:
        return ""
    board, move = game.truncate(game.length - 1).board, game.moves[-1]
    before = assess_checked(board)
    cost = loss(move, before, weigh_square(board, move.square))
    if move.square == before.best or Grade.of(cost) is Grade.GOOD:
        return ""
    point = TurningPoint(move, before.line[0], before, assess(game.board))
    # On this board, the star is for the next move.
    better = _("“%(place)s”") % {"place": capfirst(wording.place(point.better))}
    reason = reason_for(board, point)
    return words.why(reason, move.mark).replace("★", better) if reason else ""


def _line_switch(game: UltimateGame, explored: Explored) -> Link:
    label = _("Show the chances") if explored.shows_line else _("Show the best line")
    return Link("line", address(game, explored._replace(shows_line=not explored.shows_line)), label)


def _back(explored: Explored) -> Link:
    if not explored.reviewed.squares:
        return frame.way_back(explored.asked.viewpoint, ULTIMATE.play_url)
    url = ULTIMATE.review_url(explored.reviewed) + query_of(*_of_review(explored))
    return Link("back", url, _("Back to the review"))


def _of_review(explored: Explored) -> tuple[str, ...]:
    asked = explored.asked
    return asked.viewpoint.query, asked.language, "" if asked.step is None else f"step={asked.step}"
