"""Sentences that say why a game ended as it did, and what a classic move was worth."""

from typing import NamedTuple

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext, pgettext_lazy

from games.board import wording
from games.board.drawing import Sketch
from games.board.wording import NAMELESS, Names
from games.core import facts
from games.core.board import Line, Mark
from games.core.game import Game
from games.core.review import Judgement, Reason, Verdict
from games.core.solver import Result


class EndingSummary(NamedTuple):
    """Why a game ended as it did, for one viewer. After a loss, every field is about one move."""

    cause: str  # it stands under the verdict
    mistake: str = ""  # the viewer's, in a few words
    ringed: int | None = None  # the square that they needed
    blamed: int | None = None  # the square that they should not have played
    sketch: Sketch | None = None


def won_with(line: Line, winner: Mark, side: Mark | None, names: Names = NAMELESS) -> str:
    """A sentence with the result and its line, for where no verdict stands above it."""
    words = _("You won with %(line)s!") if side is winner else _("%(mark)s won with %(line)s.")
    return words % {"mark": names.who(winner), "line": wording.LINES[line]}


def summarise_line(line: Line, winner: Mark, side: Mark | None, names: Names) -> EndingSummary:
    if side is winner.other:
        return EndingSummary(won_with(line, winner, side, names))
    return EndingSummary(_with_line(line, _("With %(line)s.")))


def went_wrong(number: int) -> str:
    return _("Went wrong on move %(number)d") % {"number": number}


def summarise_ending(game: Game, side: Mark | None, start: int, names: Names) -> EndingSummary:
    """Sum the game up for the player of `side`, or for anyone, leaving out `start` moves."""
    last = game.board.turn.other  # whoever won has moved last
    match facts.of_ending(game, side, start):
        case facts.WonWithFork() if side is last.other:
            return EndingSummary(_("%(mark)s won with a fork.") % {"mark": names.who(last)})
        case facts.WonWithFork():
            return EndingSummary(_("With a fork."))
        case facts.WonWithLine(line):
            return summarise_line(line, last, side, names)
        case facts.PassedWin(move, line, square):
            cause = _with_line(line, _("You could have completed %(line)s."))
            return EndingSummary(
                cause, _("Missed a win"), square, sketch=Sketch(move.mark, (line,))
            )
        case facts.LeftOpen(_move, line, square):
            return EndingSummary(
                _with_line(line, _("%(line)s needed a block.")), _("Missed a block"), square
            )
        case facts.LostEarlier(move):
            return EndingSummary(
                _("Move %(number)d was the losing one.") % move._asdict(),
                went_wrong(move.number),
                blamed=move.square,
            )
        case facts.InheritedLoss():
            return EndingSummary(_("It was lost before this practice began."))
        case facts.LetSlip(move) if move.mark is side:
            return EndingSummary(_("You could have won."), _("Let a win slip"))
        case facts.LetSlip(move):
            return EndingSummary(_("%(mark)s could have won.") % {"mark": names.who(move.mark)})
        case facts.HeldDraw() if start:
            return EndingSummary(
                _("Nobody made a mistake after move %(number)d.") % {"number": start}
            )
        case facts.HeldDraw():
            return EndingSummary(_("Nobody made a mistake."))


def _with_line(line: Line, sentence: str) -> str:
    return str(capfirst(sentence % {"line": wording.LINES[line]}))


VERDICTS = {
    Verdict.BEST: gettext_lazy("Best move"),
    Verdict.INEXACT: gettext_lazy("Could be better"),
    Verdict.MISSED_WIN: gettext_lazy("Missed win"),
    Verdict.LOSING: gettext_lazy("Losing move"),
}

# The squares as they stand inside a sentence, as %(where)s and %(reply)s.
WHERE = {
    1: pgettext_lazy("where", "at the top left"),
    2: pgettext_lazy("where", "at the top centre"),
    3: pgettext_lazy("where", "at the top right"),
    4: pgettext_lazy("where", "at the middle left"),
    5: pgettext_lazy("where", "in the centre"),
    6: pgettext_lazy("where", "at the middle right"),
    7: pgettext_lazy("where", "at the bottom left"),
    8: pgettext_lazy("where", "at the bottom centre"),
    9: pgettext_lazy("where", "at the bottom right"),
}


def review_headline(
    game: Game, deciding: Judgement | None, side: Mark | None, resigned: Mark | None
) -> str:
    """What decided the game. The player of `side` is "you"."""
    decided = _deciding_move(game, deciding, side) if deciding else _("Nobody made a mistake.")
    return f"{resignation(resigned, side)} {decided}" if resigned else decided


def resignation(resigned: Mark, side: Mark | None, names: Names = NAMELESS) -> str:
    if resigned is side:
        return _("You resigned.")
    if side and not names.of(resigned):
        return _("Your friend resigned.")
    return _("%(mark)s resigned.") % {"mark": names.who(resigned)}


def explain_move(judgement: Judgement) -> str:
    """What a move did, and for a poor one what a better one would have done."""
    if judgement.verdict is Verdict.BEST:
        words = _merit(judgement)
    else:
        words = f"{_harm(judgement)} {_alternative(judgement)}"
    better = judgement.better
    return words % {
        "mark": judgement.move.mark,
        "other": judgement.move.mark.other,
        "where": WHERE[better[0]] if len(better) == 1 else pgettext("where", "on a starred square"),
        "reply": judgement.replies and WHERE[judgement.replies[0]],
    }


def _deciding_move(game: Game, deciding: Judgement, side: Mark | None) -> str:
    number, mark, _square = deciding.move
    if deciding.verdict is Verdict.MISSED_WIN:
        own = _("You let a win slip on move %(number)d.")
        anyones = _("%(mark)s let a win slip on move %(number)d.")
    elif game.board.outcome:
        own = _("You lost the game on move %(number)d.")
        anyones = _("%(mark)s lost the game on move %(number)d.")
        if side is mark.other:
            anyones = _("You won: %(mark)s went wrong on move %(number)d.")
    else:
        own = _("You went wrong on move %(number)d.")
        anyones = _("%(mark)s went wrong on move %(number)d.")
    return (own if side is mark else anyones) % {"mark": mark, "number": number}


def _merit(judgement: Judgement) -> str:
    match judgement.reason, judgement.value.result:
        case Reason.MADE_LINE, _any:
            return _("Three in a row.")
        case Reason.MADE_FORK, _any:
            return _("A fork! %(mark)s has two ways to win, and %(other)s can block only one.")
        case Reason.BLOCKED, Result.LOSS:
            return _("A block, but too late: %(other)s can still force a win.")
        case Reason.BLOCKED, _any:
            return _("A block: %(other)s could have won there.")
        case _any, Result.WIN:
            return _("This is the fastest way to force a win.")
        case _any, Result.LOSS:
            return _("No move saves %(mark)s any more, if %(other)s plays well.")
    if judgement.replies:
        return _("A safe move. If both play well, it is a draw.")
    return _("The board is full.")


def _harm(judgement: Judgement) -> str:
    if judgement.value.result is Result.WIN:
        return _("This still wins, but later.")
    if judgement.value.result is Result.DRAW:
        return _("Now %(other)s can escape with a draw.")
    if judgement.value.distance == 1:
        return _("Now %(other)s can win %(reply)s.")
    if judgement.value.distance == 2:
        return _("Now %(other)s can fork %(reply)s: two ways to win.")
    return _("Now %(other)s can force a win, as the numbers show.")


def _alternative(judgement: Judgement) -> str:
    if judgement.reason is Reason.MISSED_LINE:
        return _("Playing %(where)s would have won at once.")
    if judgement.best_value.result is Result.WIN:
        return _("Playing %(where)s was the fastest way to force a win.")
    if judgement.best_value.result is Result.DRAW:
        return _("Playing %(where)s would have held the draw.")
    return _("Playing %(where)s would only have put off the loss.")
