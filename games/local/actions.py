"""Which button does what to the game in the session, and what is announced afterwards."""

from dataclasses import replace
from random import Random
from typing import Any

from django.db.models import TextChoices
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from games.board.variants import Versus
from games.core.board import Mark
from games.core.game import AnyGame
from games.local.play import Opponent, Play, Setup
from games.players import records
from games.players.models import Player
from games.web.refusals import OUT_OF_DATE, RefusalError

rng = Random()


class GameAction(TextChoices):
    """What a post to the game page asks for, as its `do`.

    A new action needs a case in `perform`, and a place in those of the three sets below that fit
    it. If it replaces the game, it must return `_start(...)`, so that Continue offers the old one.
    """

    MOVE = "move"
    # Translators: a button that takes back a move
    UNDO = "undo", gettext_lazy("Undo")
    NEW_GAME = "new", gettext_lazy("New game")
    NEW_RATED_GAME = "new-rated"  # from History's ladder
    CHANGE_SETUP = "setup"
    PLAY_FROM_HERE = "branch", gettext_lazy("Play from here")
    RETRY_FROM_REVIEW = "retry"
    RETRY_FROM_ROOM = "retry-past"
    TRY_AGAIN = "again", pgettext_lazy("the move that lost", "Try again")
    CONTINUE = "continue"
    # Translators: a switch that shows what each square leads to
    SHOW_HINTS = "hints", gettext_lazy("Hints")
    HIDE_HINTS = "hints-off"


# These mean the same on any page. All other actions need a current revision.
NEED_NO_REVISION = {
    GameAction.NEW_GAME,
    GameAction.NEW_RATED_GAME,
    GameAction.CHANGE_SETUP,
    GameAction.RETRY_FROM_REVIEW,
    GameAction.RETRY_FROM_ROOM,
}
# ButtonForm requires a position for these, and reads the settings for the next.
FROM_A_POSITION = {GameAction.PLAY_FROM_HERE, GameAction.RETRY_FROM_REVIEW}
WITH_SETTINGS = {GameAction.NEW_GAME, GameAction.NEW_RATED_GAME, GameAction.CHANGE_SETUP}


def perform(player: Player, play: Play, posted: dict[str, Any]) -> tuple[Play, str]:
    """Apply a posted action. Returns the new game and its announcement. Raises RefusalError.

    It writes nothing, as the computer may think for a while.
    """
    action = GameAction(posted["do"])
    if action not in NEED_NO_REVISION and posted["revision"] != play.revision:
        raise RefusalError(OUT_OF_DATE)
    match action:
        case GameAction.MOVE:
            if not play.has_own_move:
                player.check_game_limit()
            after = play.move(posted["square"], rng)
            return after, play.variant.coach.announcement(after.game, len(play.moves))
        case GameAction.UNDO:
            return play.undo(), _("Move undone.")
        case GameAction.NEW_GAME | GameAction.NEW_RATED_GAME:
            setup = replace(play.setup, **posted["settings"])
            hints = play.hints and action is GameAction.NEW_GAME
            return _start(player, play, play.with_hints(hints).new_game(setup, rng))
        case GameAction.CHANGE_SETUP:
            setup = replace(play.current_setup, **posted["settings"])  # what the lists show
            if setup == play.current_setup:
                return play, ""
            return _start(player, play, play.new_game(setup, rng))
        case GameAction.PLAY_FROM_HERE:
            return _start(player, play, play.practise(posted["position"], play.current_setup, rng))
        case GameAction.RETRY_FROM_REVIEW:
            position = posted["position"]
            side = posted["mark"] or position.board.turn
            setup = play.setup.against(_retry_opponent(posted["opponent"], play.setup), side)
            return _start(player, play, play.practise(position, setup, rng, posted["reviewed"]))
        case GameAction.TRY_AGAIN:
            if (position := _retry_position(player, play)) is None:
                raise RefusalError(OUT_OF_DATE)
            return _start(player, play, play.practise(position, play.current_setup, rng, play.game))
        case GameAction.RETRY_FROM_ROOM:
            return _start(player, play, _retry_online_game(player, play, posted["game"]))
        case GameAction.CONTINUE:
            return _continue(player, play, posted["game"] or play.put_aside), ""
        case GameAction.SHOW_HINTS:
            return play.with_hints(True), _("Hints are on.")
        case GameAction.HIDE_HINTS:
            return play.with_hints(False), _("Hints are off.")


def _retry_opponent(versus: Versus | None, own: Setup) -> Opponent:
    """Who a reviewed game is retried against. The computer stands in for anyone who is not here."""
    return versus.difficulty if versus and versus is not Versus.ONLINE else own.difficulty


def _retry_position(player: Player, play: Play) -> AnyGame | None:
    """The position before the move that lost. A stored review spares this request its searches."""
    past = player.games.filter(key=play.key).first()
    stored = past.before_deciding_move if past else None
    return stored or play.variant.coach.to_retry(play.game, play.side, play.start)


def _retry_online_game(player: Player, play: Play, key: str) -> Play:
    """Begin practice at a lost online game's deciding move, against the computer."""
    past = player.games.filter(key=key, variant_name=play.variant.name).first()
    if past is None or (position := past.before_deciding_move) is None:
        raise RefusalError(_("That game is no longer in your history."))
    setup = play.setup.against(play.setup.difficulty, Mark(past.side))
    return play.practise(position, setup, rng, past.game)


def _start(player: Player, old: Play, new: Play) -> tuple[Play, str]:
    """Put a new game on the board, and offer the old one under Continue."""
    reply = new.variant.coach.announcement(new.game, new.start)
    announcement = " ".join([_("A new game has begun."), reply])
    on_offer = _key_to_offer(player, old)
    return replace(new, put_aside=on_offer, replaced=on_offer), announcement


def _key_to_offer(player: Player, old: Play) -> str:
    """The key of the game that Continue offers next. A real one stays on offer through practice."""
    earlier = player.games.waiting().filter(key=old.put_aside, practice=False)
    if not old.has_own_move or (old.practice and earlier.exists()):
        return old.put_aside
    return old.key if old.is_running else ""


def _continue(player: Player, play: Play, key: str) -> Play:
    """Bring back an unfinished game, which puts this one aside in turn."""
    past = player.games.waiting().filter(key=key, variant_name=play.variant.name).first()
    if past is None:
        raise RefusalError(_("That game is no longer waiting, so nothing was changed."))
    return replace(play.resume(past), put_aside=play.key if play.is_running else "")


def update_records(player: Player, action: GameAction, before: Play, after: Play) -> None:
    """Write the rows that go with an action: mistakes, and past games.

    A game has a row while it is over or put aside, and none while it is being played.
    """
    if action is GameAction.MOVE:
        wrong = records.wrong_positions(after.as_past(), since=len(before.moves))
        records.save_mistakes(
            player, [records.new_mistake(each, after.played_at, is_due=True) for each in wrong]
        )
        if after.is_over:
            _keep(player, after)
    elif action is GameAction.UNDO:
        if before.is_over:
            player.games.filter(key=before.key).delete()
    elif after.key != before.key:  # another game has taken the board
        if before.is_running:
            _keep(player, before)
        if action is GameAction.CONTINUE:
            player.games.filter(key=after.key).delete()


def _keep(player: Player, play: Play) -> None:
    player.games.add(play.as_past(), bulk=False)
