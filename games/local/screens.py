"""The game in the session, as the board templates show it."""

from dataclasses import replace

from django.utils.translation import gettext as _

from games.board import wording
from games.board.cached_parts import Control
from games.board.screen import Role, Screen
from games.board.viewpoint import Viewpoint
from games.core import notation
from games.core.board import Mark
from games.local import messages
from games.local.actions import Action
from games.local.play import Play
from games.players import scores
from games.players.models import Player

LONG_LIST = 10  # moves, from which on sending them all would outweigh the board


def live(player: Player, play: Play, spoken: str = "") -> Screen:
    setup, board, side = play.game_setup, play.game.board, play.side
    roles = {setup.side: Role.YOU, setup.side.other: Role.COMPUTER}
    coach, versus = play.variant.coach, play.versus
    ending = coach.ending(play.game, side, play.start, setup.opponent) if board.outcome else None
    first, (won, drawn, lost) = side or Mark.X, scores.against(player, play.variant, versus)
    return Screen(
        play.game,
        status=wording.status(board),
        spoken=spoken,
        score={first: won, None: drawn, first.other: lost},
        label=_("Practice: %(opponent)s") % {"opponent": versus.label} if play.practice else "",
        message=messages.message(play, ending),
        postscript=messages.postscript(player, play) or coach.detail(play.game),
        ending=ending,
        viewpoint=Viewpoint(side, versus),
        offers=_offers(play),
        plays=setup.human_marks,
        roles=roles if setup.against_computer else {},
        computer_replies=setup.against_computer,
        hints=play.hints,
        revision=play.revision,
        controls=(
            Control(Action.UNDO, enabled=play.has_own_move, passes_turn=side is None),
            Control(
                Action.NEW_GAME,
                primary=board.outcome is not None,
                passes_turn=play.setup.opponent is None,
            ),
            Control(Action.SHOW_HINTS, switched_on=play.hints, passes_turn=side is None),
        ),
    )


def looking_back(player: Player, play: Play, step: int) -> Screen:
    if step == play.game.length:
        return replace(live(player, play), stepped_here=step > 0)
    position = play.game.truncate(step)
    return replace(
        live(player, play, play.variant.coach.announcement(position, max(step - 1, 0))),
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
    player: Player, play: Play, spoken: str = "", moves_on_page: int = 0, step: int | None = None
) -> dict[str, object]:
    """`spoken` is for screen readers. A page that lists many moves gets only the new ones."""
    screen = live(player, play, spoken) if step is None else looking_back(player, play, step)
    new_steps = screen.steps[moves_on_page - 1 :] if moves_on_page >= LONG_LIST else []
    return {"screen": screen, "setup": play.setup, "new_steps": new_steps}


def _offers(play: Play) -> tuple[Control, ...]:
    again = [Control(Action.TRY_AGAIN)] if play.to_retry else []
    is_main = not (play.practice or play.is_back)
    way_back = [Control(Action.CONTINUE, primary=is_main)] if play.put_aside else []
    return (*way_back, *again)
