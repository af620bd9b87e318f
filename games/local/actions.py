"""Which button does what to the game in the session, and what is announced afterwards."""

from dataclasses import replace
from random import Random
from typing import Any

from django.db.models import TextChoices
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.board import wording
from games.board.viewpoint import Versus
from games.local import old_cookies
from games.local.setup import Opponent, Setup
from games.local.visitor import Visitor
from games.web.refusals import out_of_date

rng = Random()


class Action(TextChoices):
    MOVE = "move"
    # Translators: a button that takes back a move
    UNDO = "undo", gettext_lazy("Undo")
    NEW_GAME = "new", gettext_lazy("New game")
    CHANGE_SETUP = "setup"
    PLAY_FROM_HERE = "branch", gettext_lazy("Play from here")
    RETRY_FROM_REVIEW = "retry"
    TRY_AGAIN = "again", gettext_lazy("Try that move again")
    # Translators: a button that brings back an unfinished game
    CONTINUE = "continue", gettext_lazy("Continue")
    # Translators: a switch that shows what each square leads to
    SHOW_HINTS = "hints", gettext_lazy("Hints")
    HIDE_HINTS = "hints-off"


# The others mean the same from any page.
ABOUT_THE_BOARD_SHOWN = {Action.MOVE, Action.UNDO, Action.TRY_AGAIN, Action.CONTINUE}
FROM_A_POSITION = {Action.PLAY_FROM_HERE, Action.RETRY_FROM_REVIEW}
WITH_SETTINGS = {Action.NEW_GAME, Action.CHANGE_SETUP}


def perform(visitor: Visitor, posted: dict[str, Any]) -> tuple[Visitor, str]:
    """The state after what a PlayForm has posted, and its announcement. Raises RefusalError."""
    action, position, play = Action(posted["do"]), posted["position"], visitor.play
    if action in ABOUT_THE_BOARD_SHOWN and posted["revision"] != play.revision:
        raise out_of_date()
    match action:
        case Action.MOVE:
            after = visitor.move(posted["square"], rng)
            return after, wording.announcement(after.play.game.moves[play.game.length :])
        case Action.UNDO:
            return visitor.undo(), _("Move undone.")
        case Action.NEW_GAME | Action.CHANGE_SETUP:
            setup = replace(play.setup, **posted["settings"])
            if action is Action.CHANGE_SETUP and setup == play.setup:
                return visitor, ""
            return _begun(visitor.new_game(setup, rng))
        case Action.PLAY_FROM_HERE:
            if position == play.game and not position.board.outcome:
                return visitor, ""
            return _begun(visitor.play_from(position, play.game_setup, rng))
        case Action.RETRY_FROM_REVIEW:
            setup = play.setup.against(_again(posted["opponent"], play.setup), position.board.turn)
            return _begun(visitor.play_from(position, setup, rng))
        case Action.TRY_AGAIN:
            if play.to_retry is None:
                raise out_of_date()
            return _begun(visitor.play_from(play.to_retry, play.game_setup, rng))
        case Action.CONTINUE:
            key = old_cookies.key_of(posted["game"] or play.put_aside)
            return visitor.resume(key), ""
        case Action.SHOW_HINTS:
            return visitor.with_hints(True), _("Hints are on.")
        case Action.HIDE_HINTS:
            return visitor.with_hints(False), _("Hints are off.")


def _again(versus: Versus | None, own: Setup) -> Opponent:
    """Who a reviewed game is retried against. The computer stands in for an online friend."""
    if versus is Versus.ONLINE:
        return own.difficulty
    return versus.difficulty if versus else own.opponent


def _begun(visitor: Visitor) -> tuple[Visitor, str]:
    reply = wording.announcement(visitor.play.game.moves[visitor.play.start :])
    return visitor, " ".join([_("A new game has begun."), reply])
