"""Words a fact about a finished game, and says what the board shows of it."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from games.board import wording
from games.board.names import Names
from games.board.sketches import Sketch
from games.core import facts
from games.core.board import Line, Mark
from games.core.game import Game
from games.core.kinds import Kind, kind_of


class Summary(NamedTuple):
    """How a game ended, for one viewer. After a loss, every field is about the same move."""

    sentence: str
    mistake: str = ""  # the viewer's, in a few words
    lesson: Kind | None = None
    ringed: int | None = None  # the square that mattered
    sketch: Sketch | None = None
    suggests_ultimate: bool = False


def won_with(line: Line, winner: Mark, side: Mark | None, names: Names) -> str:
    words = _("You won with %(line)s!") if side is winner else _("%(mark)s won with %(line)s.")
    return words % {"mark": names.who(winner), "line": wording.LINES[line]}


def summarise(game: Game, side: Mark | None, start: int, names: Names) -> Summary:
    """Sum the game up for the player of `side`, or for anyone, leaving out `start` moves."""
    last = game.board.turn.other  # whoever won has moved last
    match facts.of_ending(game, side, start):
        case facts.WonWithFork():
            words = _("You won with a fork!") if side is last else _("%(mark)s won with a fork!")
            return Summary(words % {"mark": names.who(last)})
        case facts.WonWithLine(line):
            return Summary(won_with(line, last, side, names))
        case facts.PassedWin(move, line, square):
            words = _("You lost, but could have completed %(line)s.") % {
                "line": wording.LINES[line]
            }
            return Summary(words, _("Missed a win"), Kind.WIN, square, Sketch(move.mark, (line,)))
        case facts.LeftOpen(_move, line, square):
            words = _("You lost: %(line)s needed a block.") % {"line": wording.LINES[line]}
            return Summary(words, _("Missed a block"), Kind.BLOCK, square)
        case facts.LostEarlier(move):
            nth = {"nth": wording.ORDINALS[move.own_number]}
            return Summary(
                _("It was lost on your %(nth)s move.") % nth,
                _("On your %(nth)s move") % nth,
                kind_of(game.truncate(move.number - 1).board),
                move.square,
            )
        case facts.InheritedLoss():
            return Summary(_("It was lost before this practice began."))
        case facts.LetSlip(move) if move.mark is side:
            return Summary(_("A draw, but you could have won."), _("Let a win slip"))
        case facts.LetSlip(move):
            words = _("A draw, but %(mark)s could have won.")
            return Summary(words % {"mark": names.who(move.mark)})
        case facts.HeldDraw() if start:
            return Summary(_("A draw, with no mistake after move %(number)d.") % {"number": start})
        case facts.HeldDraw():
            return Summary(_("A draw: nobody made a mistake."))
