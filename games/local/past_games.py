"""The rows that an action adds to a player's record, or takes from it."""

from games.local.actions import Action
from games.local.play import Play
from games.players import mistakes
from games.players.models import Player


def update(player: Player, action: Action, before: Play, after: Play) -> None:
    """A game has a row while it is over or put aside, and none while it is being played."""
    if action is Action.MOVE:
        wrong = mistakes.positions(after.as_past(), since=len(before.moves))
        mistakes.keep(player, [mistakes.made(each, after.played_at, is_due=True) for each in wrong])
        if after.is_over:
            _keep(player, after)
    elif action is Action.UNDO:
        if before.is_over:
            player.games.filter(key=before.key).delete()
    elif after.key != before.key:  # another game has taken the board
        if before.is_running:
            _keep(player, before)
        if action is Action.CONTINUE:
            player.games.filter(key=after.key).delete()


def _keep(player: Player, play: Play) -> None:
    player.games.add(play.as_past(), bulk=False)
