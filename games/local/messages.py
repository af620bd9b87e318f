"""What the state of the game means for the player, in the lines under the board."""

from itertools import pairwise, takewhile

from django.utils.translation import gettext as _

from games.board import wording
from games.board.components import Commentary, review_link
from games.board.explanations import EndingSummary
from games.board.variants.base import Versus, Viewpoint
from games.board.wording import join_sentences
from games.local.play import Play
from games.players.models import Ending, PastGame, Player

STREAK = 3
LONGEST_STREAK = 31  # whoever has been told ten times is left in peace


def commentary(
    player: Player, play: Play, ending: EndingSummary | None, announcement: str
) -> Commentary:
    game, side = play.game, play.side
    waiting = player.games.waiting().filter(key=play.put_aside) if play.put_aside else ()
    put_aside = join_sentences(*(_put_aside(play, other) for other in waiting))
    said = Commentary(
        wording.status(game.board),
        aside=put_aside,
        offers_continue=bool(put_aside),
        announcement=announcement,
    )
    if ending and game.board.outcome:
        return said._replace(
            message=wording.verdict(game.board.outcome.winner, side),
            detail=ending.cause,
            links=(review_link(play.variant.review_url(game, Viewpoint(side, play.versus))),),
            aside=put_aside if play.practice else put_aside or _suggestion(player, play),
        )
    said = said._replace(
        message=wording.turn(game.board.turn, side), offers_rules=bool(play.variant.grid.rules)
    )
    guidance, news = play.variant.coach.guidance(game), _news(play)
    if news or put_aside:  # the colour of the boards has to do for the eye
        return said._replace(detail=news, announcement=join_sentences(announcement, guidance))
    return said._replace(detail=guidance)


def _news(play: Play) -> str:
    if move := play.move_retried:
        details = {"number": move.number, "place": wording.place(move.square)}
        return _("Try move %(number)d again. Last time: %(place)s.") % details
    if play.is_back:
        return _("Your practice is back.") if play.practice else _("Your game is back.")
    return ""


def _put_aside(play: Play, other: PastGame) -> str:
    if other.practice and play.practice:
        return _("Your other practice was put aside.")
    if other.practice:
        return _("Your practice was put aside.")
    if play.has_own_move and not play.practice:
        return _("Your other game was put aside.")
    return _("Your game was put aside.")


def _suggestion(player: Player, play: Play) -> str:
    """Another level, after three wins or three losses in a row against this one."""
    level, setup = play.game_setup.opponent, play.game_setup
    ending = Ending.of(play.game.board.outcome, setup.side)
    ladder = {Ending.WON: play.variant.levels, Ending.LOST: play.variant.levels[::-1]}
    other = level and dict(pairwise(ladder.get(ending, ()))).get(level)
    if not other:
        return ""
    games = player.games.filter(variant_name=play.variant.name)
    latest = games.scored().exclude(versus=Versus.ONLINE).newest_first()
    results = latest.values_list("versus", "ending")[:LONGEST_STREAK]
    streak = len(list(takewhile(lambda each: each == (play.versus, ending), results)))
    if not streak or streak % STREAK:  # said once, and again after three more
        return ""
    if ending is Ending.WON:
        return _("Three wins in a row. Try %(level)s!") % {"level": wording.DIFFICULTIES[other]}
    return _("Three losses in a row. Try %(level)s?") % {"level": wording.DIFFICULTIES[other]}
