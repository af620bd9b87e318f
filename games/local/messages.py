"""What the state of the game means for the player, in the lines under the board."""

from itertools import pairwise, takewhile

from django.utils.translation import gettext as _

from games.board import wording
from games.board.endings import Summary
from games.board.viewpoint import Versus
from games.core.game import Move
from games.local.play import Play
from games.players.models import Ending, PastGameQuerySet, Player

STREAK = 3
LONGEST_STREAK = 31  # whoever has been told ten times is left in peace


def message(play: Play, ending: Summary | None) -> str:
    """The first line. The result comes before any other news."""
    if ending:
        return ending.sentence
    if move := play.move_retried:  # in Ultimate, its place names the board too
        return _retry(move, is_own=play.retries_own_move)
    said = _joined(_news(play), play.variant.coach.guidance(play.game))
    return said or ("" if play.moves else _("Choose a square."))


def _retry(move: Move, *, is_own: bool) -> str:
    """Count as the result line does for the player's own move, and otherwise as a review does."""
    details = {"number": move.number, "place": wording.place(move.square)}
    if is_own and (nth := wording.ORDINALS.get(move.own_number)):
        return _("Try your %(nth)s move again. Last time: %(place)s.") % {"nth": nth, **details}
    return _("Try move %(number)d again. Last time: %(place)s.") % details


def _news(play: Play) -> str:
    if play.is_back:
        return _("Your game is back.")
    is_fresh = not (play.has_own_move or play.practice)
    return _("Your game was put aside.") if play.put_aside and is_fresh else ""


def detail(player: Player, play: Play) -> str:
    """The second line."""
    aside = _put_aside(player, play) if play.put_aside and (play.is_back or play.practice) else ""
    if play.is_running or not (play.practice or play.is_over):
        return aside or play.variant.coach.detail(play.game)
    games = player.games.filter(variant_name=play.variant.name)
    if not play.practice:
        return _suggestion(games, play)
    if not aside and games.exclude(key=play.key).exists():
        return _("Practice is not scored. Your earlier game stands.")
    return _joined(_("Practice is not scored."), aside)


def _put_aside(player: Player, play: Play) -> str:
    """Say which game Continue brings back."""
    other = player.games.waiting().filter(key=play.put_aside).first()
    if other is None:
        return ""
    opponent = wording.opponent(Versus(other.versus).difficulty)
    return _("Your game %(opponent)s was put aside.") % {"opponent": opponent}


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def side_in_practice(play: Play) -> str:
    """Say which side Play from here gives the player."""
    if play.side:
        return _("With “Play from here” you practise as %(mark)s.") % {"mark": play.side}
    return _("With “Play from here” you practise both sides.")


def _suggestion(games: PastGameQuerySet, play: Play) -> str:
    """Another level, after three wins or three losses in a row against this one."""
    level, setup = play.game_setup.opponent, play.game_setup
    ending = Ending.of(play.game.board.outcome, setup.side)
    ladder = {Ending.WON: play.variant.levels, Ending.LOST: play.variant.levels[::-1]}
    other = level and dict(pairwise(ladder.get(ending, ()))).get(level)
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
