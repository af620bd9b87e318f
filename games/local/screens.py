"""The game in the session, as the board templates show it."""

from dataclasses import replace

from django.utils.translation import gettext as _

from games.board import wording
from games.board.cached_parts import Control
from games.board.screen import Role, Screen
from games.board.viewpoint import Versus, Viewpoint
from games.core import notation
from games.core.board import Mark
from games.local import messages
from games.local.actions import Action
from games.local.play import Play
from games.local.table import Table

LONG_LIST = 10  # moves, from which on sending them all would outweigh the board


def live(table: Table, spoken: str = "") -> Screen:
    play = table.play
    setup, board, side = play.game_setup, play.game.board, play.side
    roles = {setup.side: Role.YOU, setup.side.other: Role.COMPUTER}
    coach = table.variant.coach
    ending = coach.ending(play.game, side, play.start, setup.opponent) if board.outcome else None
    first, (won, drawn, lost) = side or Mark.X, table.score.tally(setup.opponent)
    versus = Versus.of(setup.opponent)
    return Screen(
        play.game,
        status=wording.status(board),
        spoken=spoken,
        score={first: won, None: drawn, first.other: lost},
        label=_("Practice: %(opponent)s") % {"opponent": versus.label} if play.practice else "",
        message=messages.message(play, ending),
        postscript=messages.postscript(table) or coach.detail(play.game),
        ending=ending,
        viewpoint=Viewpoint(side, versus),
        offers=_offers(play),
        plays=setup.human_marks,
        roles=roles if setup.against_computer else {},
        computer_replies=setup.against_computer,
        hints=table.hints,
        revision=play.revision,
        controls=(
            Control(Action.UNDO, enabled=play.has_own_move, passes_turn=side is None),
            Control(
                Action.NEW_GAME,
                primary=board.outcome is not None,
                passes_turn=play.setup.opponent is None,
            ),
            Control(Action.SHOW_HINTS, switched_on=table.hints, passes_turn=side is None),
        ),
    )


def looking_back(table: Table, step: int) -> Screen:
    play = table.play
    if step == play.game.length:
        return replace(live(table), stepped_here=step > 0)
    position = play.game.truncate(step)
    return replace(
        live(table, table.variant.coach.announcement(position, max(step - 1, 0))),
        step=step,
        status=wording.progress(step, play.game),
        branch_position=notation.write(position),
        message="",
        postscript="",
        ending=None,
        offers=(),
        controls=(Control(Action.PLAY_FROM_HERE),),
    )


def context(
    table: Table, step: int | None = None, spoken: str = "", listed: int = 0
) -> dict[str, object]:
    """`listed` is how many of the game's moves the page is known to list already."""
    screen = live(table, spoken) if step is None else looking_back(table, step)
    new_steps = screen.steps[listed - 1 :] if listed >= LONG_LIST else []
    return {"screen": screen, "setup": table.play.setup, "new_steps": new_steps}


def _offers(play: Play) -> tuple[Control, ...]:
    again = [Control(Action.TRY_AGAIN)] if play.to_retry else []
    is_main = not (play.practice or play.is_back)
    way_back = [Control(Action.CONTINUE, primary=is_main)] if play.put_aside else []
    return (*way_back, *again)
