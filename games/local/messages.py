"""What the state of the game means for the player, in the lines under the board."""

from itertools import takewhile

from django.utils.translation import gettext as _

from games.board import wording
from games.board.endings import Told
from games.core.opponent import Difficulty
from games.core.solver import Result
from games.local.play import Play
from games.local.table import Table

STREAK = 3
HARDER = {Difficulty.EASY: Difficulty.MEDIUM, Difficulty.MEDIUM: Difficulty.HARD}
EASIER = {harder: easier for easier, harder in HARDER.items()}


def message(play: Play, ending: Told | None) -> str:
    """The result comes before any other news."""
    if ending:
        return ending.sentence
    return " ".join(filter(None, [_news(play), play.variant.coach.guidance(play.game)]))


def _news(play: Play) -> str:
    if play.is_back:
        return _("Your game is back.")
    return _("Your game was put aside.") if play.put_aside and not play.has_own_move else ""


def postscript(table: Table) -> str:
    play = table.play
    if play.is_back and (other := table.record.waiting(play.put_aside)):
        opponent = wording.opponent(other.opponent)
        return _("Your game %(opponent)s was put aside.") % {"opponent": opponent}
    if not play.practice:
        return _suggestion(table)
    if play.has_own_move and not play.game.board.outcome:
        # With no move to record, it is a game whose end has just been undone.
        return "" if play.unrecorded else _("That result is final, so this is practice.")
    if table.record.packed_games:
        return _("Practice is not scored. Your earlier game stands.")
    return _("Practice is not scored.")


def _suggestion(table: Table) -> str:
    """Another level, after three wins or three losses in a row against this one."""
    play = table.play
    level, result = play.game_setup.opponent, play.as_past.result
    if level is None or not result or not play.has_unrecorded_result:
        return ""
    other = (HARDER if result is Result.WIN else EASIER).get(level)
    if other is None:
        return ""
    counted = (past for past in table.record.games() if past.is_scored)
    run = takewhile(lambda past: (past.opponent, past.result) == (level, result), counted)
    if (1 + len(list(run))) % STREAK:  # said once, and again after three more
        return ""
    if result is Result.WIN:
        return _("Three wins in a row. Try %(level)s!") % {"level": wording.DIFFICULTIES[other]}
    return _("Three losses in a row. Try %(level)s?") % {"level": wording.DIFFICULTIES[other]}
