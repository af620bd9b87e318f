"""What the state of the game means for the player, in the lines under the board."""

from itertools import takewhile

from django.utils.translation import gettext as _

from games.board import wording
from games.board.endings import Told
from games.board.viewpoint import Versus
from games.core.opponent import Difficulty
from games.local.play import Play
from games.players.models import Ending, PastGameQuerySet, Player

STREAK = 3
LONGEST_STREAK = 31  # whoever has been told ten times is left in peace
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


def postscript(player: Player, play: Play) -> str:
    if play.is_back and (other := player.games.waiting().filter(key=play.put_aside).first()):
        opponent = wording.opponent(Versus(other.versus).difficulty)
        return _("Your game %(opponent)s was put aside.") % {"opponent": opponent}
    if play.is_running or not (play.practice or play.is_over):
        return ""
    games = player.games.filter(variant_name=play.variant.name)
    if not play.practice:
        return _suggestion(games, play)
    if games.exclude(key=play.key).exists():
        return _("Practice is not scored. Your earlier game stands.")
    return _("Practice is not scored.")


def _suggestion(games: PastGameQuerySet, play: Play) -> str:
    """Another level, after three wins or three losses in a row against this one."""
    level, setup = play.game_setup.opponent, play.game_setup
    ending = Ending.of(play.game.board.outcome, setup.side)
    other = level and {Ending.WON: HARDER, Ending.LOST: EASIER}.get(ending, {}).get(level)
    if not other:
        return ""
    latest = games.scored().exclude(versus=Versus.ONLINE).newest_first()
    results = latest.values_list("versus", "ending")[:LONGEST_STREAK]
    streak = len(list(takewhile(lambda each: each == (play.versus, ending), results)))
    if not streak or streak % STREAK:  # said once, and again after three more
        return ""
    if ending is Ending.WON:
        return _("Three wins in a row. Try %(level)s!") % {"level": wording.DIFFICULTIES[other]}
    return _("Three losses in a row. Try %(level)s?") % {"level": wording.DIFFICULTIES[other]}
