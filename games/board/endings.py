"""Words a fact about a finished game, and says what the board shows of it."""

from typing import NamedTuple

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from games.board import wording
from games.board.names import NAMELESS, Names
from games.board.sketches import Sketch
from games.core import facts
from games.core.board import Line, Mark
from games.core.game import Game


class Summary(NamedTuple):
    """Why a game ended as it did, for one viewer. After a loss, every field is about one move."""

    cause: str  # it stands under the verdict
    mistake: str = ""  # the viewer's, in a few words
    ringed: int | None = None  # the square that they needed
    blamed: int | None = None  # the square that they should not have played
    sketch: Sketch | None = None


def won_with(line: Line, winner: Mark, side: Mark | None, names: Names = NAMELESS) -> str:
    """The result and its line, where no verdict stands above."""
    words = _("You won with %(line)s!") if side is winner else _("%(mark)s won with %(line)s.")
    return words % {"mark": names.who(winner), "line": wording.LINES[line]}


def by_line(line: Line, winner: Mark, side: Mark | None, names: Names) -> Summary:
    if side is winner.other:
        return Summary(won_with(line, winner, side, names))
    return Summary(_about(line, _("With %(line)s.")))


def went_wrong(number: int) -> str:
    return _("Went wrong on move %(number)d") % {"number": number}


def summarise(game: Game, side: Mark | None, start: int, names: Names) -> Summary:
    """Sum the game up for the player of `side`, or for anyone, leaving out `start` moves."""
    last = game.board.turn.other  # whoever won has moved last
    match facts.of_ending(game, side, start):
        case facts.WonWithFork() if side is last.other:
            return Summary(_("%(mark)s won with a fork.") % {"mark": names.who(last)})
        case facts.WonWithFork():
            return Summary(_("With a fork."))
        case facts.WonWithLine(line):
            return by_line(line, last, side, names)
        case facts.PassedWin(move, line, square):
            cause = _about(line, _("You could have completed %(line)s."))
            return Summary(cause, _("Missed a win"), square, sketch=Sketch(move.mark, (line,)))
        case facts.LeftOpen(_move, line, square):
            return Summary(_about(line, _("%(line)s needed a block.")), _("Missed a block"), square)
        case facts.LostEarlier(move):
            return Summary(
                _("Move %(number)d was the losing one.") % move._asdict(),
                went_wrong(move.number),
                blamed=move.square,
            )
        case facts.InheritedLoss():
            return Summary(_("It was lost before this practice began."))
        case facts.LetSlip(move) if move.mark is side:
            return Summary(_("You could have won."), _("Let a win slip"))
        case facts.LetSlip(move):
            return Summary(_("%(mark)s could have won.") % {"mark": names.who(move.mark)})
        case facts.HeldDraw() if start:
            return Summary(_("Nobody made a mistake after move %(number)d.") % {"number": start})
        case facts.HeldDraw():
            return Summary(_("Nobody made a mistake."))


def _about(line: Line, sentence: str) -> str:
    return str(capfirst(sentence % {"line": wording.LINES[line]}))
