"""What the state of the game means for the player, in the line under the status."""

from itertools import takewhile

from django.utils.translation import gettext as _

from games.board import endings, wording
from games.core.opponent import Difficulty
from games.core.review import deciding_move, judge
from games.core.solver import Result
from games.local.play import Play
from games.local.visitor import Visitor

STREAK = 3
HARDER = {Difficulty.EASY: Difficulty.MEDIUM, Difficulty.MEDIUM: Difficulty.HARD}
EASIER = {harder: easier for easier, harder in HARDER.items()}


def message(play: Play) -> str:
    setup = play.game_setup
    if play.put_aside:
        return _("Your game was put aside.")
    if not play.game.board.outcome:
        return _("Your turn") if setup.against_computer else _("Take turns on this device")
    if not setup.against_computer:
        return endings.summary(play.game, None)
    deciding = deciding_move(judge(play.game)) if play.start else None
    if deciding and play.as_past.result is Result.LOSS and deciding.move.number <= play.start:
        return _("You lost, but this position was lost from the start.")
    if play.as_past.result is Result.DRAW and setup.opponent is Difficulty.HARD and not play.start:
        return _("A draw is the best anyone can get against Hard.")
    return endings.summary(play.game, setup.side)


def postscript(visitor: Visitor) -> str:
    play = visitor.play
    if play.game.board.outcome:
        return _suggestion(visitor)
    if not play.practice or play.unrecorded:
        return ""
    if play.has_own_move:  # made in the game whose end was undone
        return _("That result is final, so this is practice.")
    return _("Practice leaves the score as it is.")


def _suggestion(visitor: Visitor) -> str:
    """Another level, after three wins or three losses in a row against this one."""
    play = visitor.play
    level, result = play.game_setup.opponent, play.as_past.result
    if level is None or not result or play.practice or not play.has_unrecorded_result:
        return ""
    counted = (past for past in visitor.record.games() if past.is_scored)
    run = takewhile(lambda past: (past.opponent, past.result) == (level, result), counted)
    other = (HARDER if result is Result.WIN else EASIER).get(level)
    if other is None or (1 + len(list(run))) % STREAK:  # said once, and again after three more
        return ""
    if result is Result.WIN:
        return _("Three wins in a row. Try %(level)s!") % {"level": wording.DIFFICULTIES[other]}
    return _("Three losses in a row. Try %(level)s?") % {"level": wording.DIFFICULTIES[other]}
