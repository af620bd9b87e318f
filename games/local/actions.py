"""Which button does what to the game in the session, and what is announced afterwards."""

from dataclasses import replace
from random import Random
from typing import Any

from django.db.models import TextChoices
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.board.viewpoint import Versus
from games.local.setup import Opponent, Setup
from games.local.table import Table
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


def perform(table: Table, posted: dict[str, Any]) -> tuple[Table, str]:
    """The state after what a PlayForm has posted, and its announcement. Raises RefusalError."""
    action, position, play = Action(posted["do"]), posted["position"], table.play
    if action in ABOUT_THE_BOARD_SHOWN and posted["revision"] != play.revision:
        raise out_of_date()
    match action:
        case Action.MOVE:
            after = table.move(posted["square"], rng)
            return after, table.variant.coach.announcement(after.play.game, play.game.length)
        case Action.UNDO:
            return table.undo(), _("Move undone.")
        case Action.NEW_GAME | Action.CHANGE_SETUP:
            setup = replace(play.setup, **posted["settings"])
            if action is Action.CHANGE_SETUP and setup == play.setup:
                return table, ""
            return _begun(table.new_game(setup, rng))
        case Action.PLAY_FROM_HERE:
            if position == play.game and not position.board.outcome:
                return table, ""
            return _begun(table.play_from(position, play.game_setup, rng))
        case Action.RETRY_FROM_REVIEW:
            setup = play.setup.against(_again(posted["opponent"], play.setup), position.board.turn)
            return _begun(table.play_from(position, setup, rng))
        case Action.TRY_AGAIN:
            if play.to_retry is None:
                raise out_of_date()
            return _begun(table.play_from(play.to_retry, play.game_setup, rng))
        case Action.CONTINUE:
            return table.resume(posted["game"] or play.put_aside), ""
        case Action.SHOW_HINTS:
            return table.with_hints(True), _("Hints are on.")
        case Action.HIDE_HINTS:
            return table.with_hints(False), _("Hints are off.")


def _again(versus: Versus | None, own: Setup) -> Opponent:
    """Who a reviewed game is retried against. The computer stands in for an online friend."""
    if versus is Versus.ONLINE:
        return own.difficulty
    return versus.difficulty if versus else own.opponent


def _begun(table: Table) -> tuple[Table, str]:
    reply = table.variant.coach.announcement(table.play.game, table.play.start)
    return table, " ".join([_("A new game has begun."), reply])
