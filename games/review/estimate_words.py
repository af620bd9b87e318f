"""An analysis in words. Only what the search has proved is called forced."""

from django.utils.translation import gettext as _

from games.board import coach, wording
from games.board.ultimate.variant import ULTIMATE
from games.core.board import Mark, Outcome
from games.core.ultimate.analysis import Assessment, TurningPoint
from games.core.ultimate.board import UltimateGame

EVEN = range(45, 56)


def result(game: UltimateGame, side: Mark | None, resigned: Mark | None = None) -> str:
    if outcome := game.board.outcome:
        return (
            ULTIMATE.coach.ending(game, side).sentence if outcome.winner else wording.ending(None)
        )
    return coach.resignation(resigned, side) if resigned else _("This game is unfinished.")


def summary(main: TurningPoint | None) -> str:
    if main is None:
        return _("The computer finds no turning point.")
    return _("The computer thinks the game turned on move %(number)d.") % {
        "number": main.move.number
    }


def standing(now: Assessment) -> str:
    if now.proven:
        return _forced(now.proven)
    if now.chance in EVEN:
        return _("The computer’s estimate: about even.")
    ahead = Mark.X if now.chance > 50 else Mark.O
    values = {"mark": ahead, "chance": _chance(ahead, now)}
    return _("The computer’s estimate: %(mark)s stands better, with %(chance)d%%.") % values


def in_brief(now: Assessment) -> str:
    if now.proven and now.proven.winner:
        return _("Forced win for %(mark)s") % {"mark": now.proven.winner}
    return _("Forced draw") if now.proven else _("X: %(chance)d%%") % {"chance": now.chance}


def turn(point: TurningPoint) -> str:
    proven = point.before.proven
    if proven is None:
        better = _("The computer prefers the starred square.")
    elif proven.winner:
        better = _("The starred square forced a win.")
    else:
        better = _("The starred square forced a draw.")
    return f"{cost(point)} {better}"


def cost(point: TurningPoint) -> str:
    if point.after.proven:
        return _forced(point.after.proven)
    mark = point.move.mark
    if point.before.proven:  # so there is no estimate to compare with
        sentence = _("%(mark)s’s estimated chances are now %(after)d%%.")
        return sentence % {"mark": mark, "after": _chance(mark, point.after)}
    return _("%(mark)s’s estimated chances fell from %(before)d%% to %(after)d%%.") % {
        "mark": mark,
        "before": _chance(mark, point.before),
        "after": _chance(mark, point.after),
    }


def _forced(outcome: Outcome) -> str:
    if outcome.winner:
        return _("%(mark)s has a forced win.") % {"mark": outcome.winner}
    return _("Either side can force a draw.")


def _chance(mark: Mark, assessment: Assessment) -> int:
    return assessment.chance if mark is Mark.X else 100 - assessment.chance
