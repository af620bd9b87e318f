"""An answer's consequence, in words and on the board."""

from typing import NamedTuple

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.board import wording
from games.board.drawing import Sketch
from games.core.answers import Why, consequence
from games.core.board import Board
from games.core.kinds import right_moves
from games.core.solver import Result, best_moves, position_value

# %(other)s is the opponent's mark. A number in brackets is drawn on the board.
WORDS = {
    Why.COMPLETED: _("Three in a row."),
    Why.BLOCKED: _("%(other)s was about to complete %(line)s."),
    Why.FORKED: _("Two ways to win, and %(other)s can block only one."),
    Why.FORCES_FORK: _("You can force a fork, as the numbers show."),
    Why.TOOK_CENTRE: _("This early, the centre is safe."),
    Why.TOOK_CORNER: _("The centre is taken, so a corner is safe."),
    Why.FORCES_BLOCK: _("%(other)s must block (1), and gets no fork there."),
    Why.LEFT_NO_FORK: _("Now no square gives %(other)s a fork."),
    Why.HOLDS_DRAW: _("That is safe too: %(other)s cannot force a win."),
    Why.WINS_LATER: _("You could have completed %(line)s at once."),
    Why.LETS_ESCAPE: _("%(other)s answers (1) and gets away with a draw."),
    Why.LOSES_LINE: _("%(other)s completes %(line)s (1) and wins."),
    Why.ALLOWS_FORK: _("%(other)s answers (1) and has two ways to win."),
    Why.ALLOWS_TRAP: _("%(other)s can force a fork, as the numbers show."),
}


class Consequence(NamedTuple):
    words: str
    sketch: Sketch
    stars: tuple[int, ...]  # none if the answer is right


def on(board: Board, square: int) -> Consequence:
    why, mark, lines, moves = consequence(board, square)
    words = str(WORDS[why]) % {"other": board.turn.other, "line": lines and wording.LINES[lines[0]]}
    stars = () if square in right_moves(board) else best_moves(board)
    words = f"{words} {_about_the_stars(board)}" if stars else words
    return Consequence(words, Sketch(mark, lines, moves), stars)


def _about_the_stars(board: Board) -> str:
    if position_value(board).result is Result.WIN:
        return gettext("A starred square would have won.")
    return gettext("A starred square was safe.")
