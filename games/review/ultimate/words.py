"""An analysis in words. Only what the search has proved is called forced."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext, pgettext_lazy

from games.board import explanations, wording
from games.core.board import Mark
from games.core.game import Move
from games.core.ultimate.analysis import Assessment, Grade, TurningPoint, loss
from games.core.ultimate.board import UltimateGame
from games.core.ultimate.reasons import Fault, Reason
from games.core.ultimate.review import Review

EVEN = range(45, 56)
SIGNS = {Grade.GOOD: "", Grade.INEXACT: "?!", Grade.MISTAKE: "?", Grade.BLUNDER: "??"}
GRADES = {
    Grade.GOOD: pgettext_lazy("a move’s grade", "Good"),
    Grade.INEXACT: pgettext_lazy("a move’s grade", "Inexact"),
    Grade.MISTAKE: pgettext_lazy("a move’s grade", "Mistake"),
    Grade.BLUNDER: pgettext_lazy("a move’s grade", "Blunder"),
}
# A good move gets a verdict only where it decided the game.
OWN_VERDICTS = {
    Grade.GOOD: gettext_lazy("Your move %(number)d was not the best"),
    Grade.INEXACT: gettext_lazy("Your move %(number)d was inexact"),
    Grade.MISTAKE: gettext_lazy("Your move %(number)d was a mistake"),
    Grade.BLUNDER: gettext_lazy("Your move %(number)d was a blunder"),
}
VERDICTS = {
    Grade.GOOD: gettext_lazy("%(mark)s’s move %(number)d was not the best"),
    Grade.INEXACT: gettext_lazy("%(mark)s’s move %(number)d was inexact"),
    Grade.MISTAKE: gettext_lazy("%(mark)s’s move %(number)d was a mistake"),
    Grade.BLUNDER: gettext_lazy("%(mark)s’s move %(number)d was a blunder"),
}
BOARD_REASONS = {
    Fault.PASSED_OVER_BOARD: gettext_lazy("It passed up a board: ★ would have won the %(board)s."),
    Fault.GAVE_FREE_CHOICE: gettext_lazy(
        "It gave %(other)s a free choice, as the %(board)s is closed. ★ was better."
    ),
    Fault.SENT_TO_WINNABLE_BOARD: gettext_lazy(
        "It sent %(other)s to the %(board)s, which %(other)s can win. ★ was better."
    ),
    Fault.LEFT_TWO_IN_A_ROW: gettext_lazy(
        "It left %(other)s’s two in a row open in the %(board)s. ★ was better."
    ),
    Fault.ALLOWED_TWO_IN_A_ROW: gettext_lazy(
        "It lets %(other)s get two in a row in the %(board)s. ★ was better."
    ),
    Fault.MISSED_TWO_IN_A_ROW: gettext_lazy("★ would have made two in a row in the %(board)s."),
}


class Figure(NamedTuple):
    """An assessment from one side's point of view."""

    chance_of_x: int
    proven: str  # X, O or draw
    side: Mark
    chance: int  # that side's

    @classmethod
    def of(cls, assessment: Assessment, side: Mark) -> "Figure":
        outcome = assessment.proven
        proven = (outcome.winner or "draw") if outcome else ""
        return cls(assessment.chance, proven, side, assessment.chance_of(side))

    @property
    def result(self) -> str:
        """Win, draw or loss, for a figure that is proved."""
        return {100: "win", 50: "draw", 0: "loss"}[self.chance]

    @property
    def in_brief(self) -> str:
        if self.proven == "draw":
            return pgettext("a proved result; keep it short", "draw")
        if self.proven:
            return _("%(mark)s can win") % {"mark": self.proven}
        return _("%(chance)d%%") % {"chance": self.chance}

    @property
    def in_full(self) -> str:
        if self.proven == "draw":
            return _("Either side can force a draw.")
        if self.proven:
            return _("%(mark)s has a forced win.") % {"mark": self.proven}
        return self.labelled

    @property
    def labelled(self) -> str:
        return _("%(mark)s: %(chance)d%%") % {"mark": self.side, "chance": self.chance}


def result(game: UltimateGame, side: Mark | None, resigned: Mark | None = None) -> str:
    if (outcome := game.board.outcome) and outcome.winner:
        return explanations.won_with(outcome.lines[0], outcome.winner, side)
    if outcome:
        return wording.ending(None)
    return explanations.resignation(resigned, side) if resigned else _("This game is unfinished.")


def standing(now: Assessment) -> str:
    """A sentence on who is ahead."""
    ahead = Figure.of(now, Mark.X if now.chance > 50 else Mark.O)
    if now.proven:
        return ahead.in_full
    if now.chance in EVEN:
        return _("The computer’s estimate: about even.")
    values = {"mark": ahead.side, "chance": ahead.chance}
    return _("The computer’s estimate: %(mark)s is ahead, with %(chance)d%%.") % values


def passing_remark(move: Move, before: Assessment, after: Assessment) -> str:
    """A sentence on a move that is not marked. If its figure falls, it was still the star."""
    if before.is_won_by(move.mark.other) and after.is_won_by(move.mark.other):
        return _("%(mark)s already had a forced win.") % {"mark": move.mark.other}
    if Grade.of(loss(move, before, after)) is Grade.GOOD:
        return standing(after)
    return " ".join([_("The computer would have played the same."), standing(after)])


def summary(review: Review, side: Mark | None, resigned: Mark | None) -> str:
    """What the end of a game says about the whole."""
    if review.deciding:
        if review.points[review.deciding].grade is Grade.GOOD:
            sentence = _("No single move clearly decided it. Move %(number)d comes closest.")
        else:
            sentence = _("The deciding move was move %(number)d.")
        return sentence % {"number": review.deciding}
    if review.loser is None and resigned:
        return standing(review.assessments[-1])
    if review.loser is None and review.points:
        return _("Mistakes are marked in the plot.")
    if review.loser is None:
        return _("The computer finds no mistake.")
    if review.loser is side:
        return _("No move decided it: you always played the computer’s own choice.")
    sentence = _("No move decided it: %(mark)s always played the computer’s own choice.")
    return sentence % {"mark": review.loser}


def verdict(point: TurningPoint, side: Mark | None) -> str:
    """The large line for a criticised move, with the mover's chances if they fell."""
    mark = point.move.mark
    words = (OWN_VERDICTS if mark is side else VERDICTS)[point.grade] % point.move._asdict()
    if point.loss <= 0:
        return f"{words}."
    return _("%(verdict)s: %(before)d → %(after)d%%") % {
        "verdict": words,
        "before": point.before.chance_of(mark),
        "after": point.after.chance_of(mark),
    }


def why(reason: Reason | None, mark: Mark) -> str:
    """The reason for a mistake, in a sentence or two."""
    if reason is None:
        return _("The computer prefers ★. The numbered marks show how the game may go on.")
    values = {"mark": mark, "other": mark.other, "board": wording.BOARDS.get(reason.board or 0)}
    if reason.line:
        return ngettext(
            "The computer expects %(other)s to win the %(board)s in %(moves)d move. ★ was better.",
            "The computer expects %(other)s to win the %(board)s in %(moves)d moves. ★ was better.",
            len(reason.line),
        ) % {**values, "moves": len(reason.line)}
    missed = _("★ would have forced a win for %(mark)s.")
    allowed = (
        _("After it, %(other)s can win at once.")
        if reason.square
        else _("After it, %(other)s can force a win.")
    )
    sentences = {
        Fault.MISSED_WIN: [missed],
        Fault.TURNED_WIN_INTO_LOSS: [allowed, missed],
        Fault.ALLOWED_WIN: [allowed, _("★ was the computer’s choice.")],
    }.get(reason.fault) or [str(BOARD_REASONS[reason.fault])]
    return " ".join(sentences) % values
