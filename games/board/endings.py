"""A fact about a finished game, in words and on the board."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from games.board import wording
from games.board.names import Names
from games.board.sketches import Sketch
from games.core import facts
from games.core.board import Line, Mark
from games.core.game import Game
from games.core.kinds import Kind


class Told(NamedTuple):
    sentence: str
    mistake: str = ""  # the viewer's, in a few words
    lesson: Kind | None = None
    ringed: int | None = None  # the square that mattered
    sketch: Sketch | None = None
    outgrown: bool = False  # there is nothing left to win in this game


def won_with(line: Line, winner: Mark, side: Mark | None, names: Names) -> str:
    words = _("You won with %(line)s!") if side is winner else _("%(mark)s won with %(line)s.")
    return words % {"mark": names.who(winner), "line": wording.LINES[line]}


def tell(game: Game, side: Mark | None, start: int, names: Names) -> Told:
    """To the player of `side`, or to anyone. Practice inherits its first `start` moves."""
    last = game.board.turn.other  # whoever won has moved last
    match facts.of_ending(game, side, start):
        case facts.WonWithFork():
            words = _("You won with a fork!") if side is last else _("%(mark)s won with a fork!")
            return Told(words % {"mark": names.who(last)})
        case facts.WonWithLine(line):
            return Told(won_with(line, last, side, names))
        case facts.PassedWin(move, line, square):
            words = _("You lost, but could have completed %(line)s.") % {
                "line": wording.LINES[line]
            }
            return Told(words, _("Missed a win"), Kind.WIN, square, Sketch(move.mark, (line,)))
        case facts.LeftOpen(_move, line, square):
            words = _("You lost: %(line)s needed a block.") % {"line": wording.LINES[line]}
            return Told(words, _("Missed a block"), Kind.BLOCK, square)
        case facts.Forked(lines, square):
            words = _("You lost to a fork.")
            not_struck = tuple(line for line in lines if game.squares[-1] not in line)
            return Told(words, _("Caught in a fork"), Kind.DEFEND, square, Sketch(last, not_struck))
        case facts.LetSlip(move) if move.mark is side:
            return Told(_("A draw, but you could have won."), _("Let a win slip"))
        case facts.LetSlip(move):
            return Told(_("A draw, but %(mark)s could have won.") % {"mark": names.who(move.mark)})
        case facts.HeldDraw():
            return Told(_("A draw: nobody made a mistake."))
