"""The game in the session, as the board templates show it."""

from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.board import endings, wording
from games.board.cached_parts import Control, Role, drawn_by, score
from games.board.screen import Screen
from games.board.viewpoint import Versus, Viewpoint
from games.core import notation
from games.core.opponent import Difficulty
from games.local import messages
from games.local.actions import Action
from games.local.play import Play
from games.local.visitor import Visitor


@drawn_by("local/game.html#setup-in-use")
class SetupInUse(NamedTuple):
    """What kind of game this is."""

    mode: str
    difficulty: Difficulty
    side: str
    practice: bool

    @property
    def level(self) -> str:
        return str(wording.DIFFICULTIES[self.difficulty])


@drawn_by("local/game.html#start")
class Start(NamedTuple):
    """The first entry of the list of moves."""

    current: bool


def live(visitor: Visitor, spoken: str = "") -> Screen:
    play = visitor.play
    setup, board = play.game_setup, play.game.board
    side = setup.side if setup.against_computer else None
    roles = {setup.side: Role.YOU, setup.side.other: Role.COMPUTER}
    return Screen(
        play.game,
        status=wording.status(board),
        spoken=spoken,
        message=messages.message(play),
        postscript=messages.postscript(visitor),
        viewpoint=Viewpoint(side, Versus.of(setup.opponent)),
        lesson=endings.lesson(play.game, side),
        offers=_offers(play),
        plays=setup.human_marks,
        roles=roles if setup.against_computer else {},
        computer_replies=setup.against_computer,
        hints=visitor.hints,
        revision=play.revision,
        controls=(
            Control(Action.UNDO, enabled=play.has_own_move, passes_turn=side is None),
            Control(
                Action.NEW_GAME,
                primary=board.outcome is not None,
                passes_turn=play.setup.opponent is None,
            ),
            Control(Action.SHOW_HINTS, switched_on=visitor.hints, passes_turn=side is None),
        ),
    )


def looking_back(visitor: Visitor, step: int) -> Screen:
    play = visitor.play
    if step == play.game.length:
        return replace(live(visitor), stepped_here=step > 0)
    position = play.game.truncate(step)
    return replace(
        live(visitor, wording.announcement(position.moves[-1:])),
        step=step,
        status=wording.progress(step, play.game),
        branch_position=notation.write(position),
        message=_("You are looking back."),
        postscript="",
        lesson=None,
        offers=(),
        controls=(Control(Action.PLAY_FROM_HERE),),
    )


def context(visitor: Visitor, screen: Screen, *, after_a_move: bool = False) -> dict[str, object]:
    """A move changes no setting, and the score only at the end, so its reply leaves them out."""
    play = visitor.play
    setup, shown = play.game_setup, dict[str, object](screen=screen, start=Start(screen.step == 0))
    if not after_a_move or play.game.board.outcome:
        shown["score"] = score(
            *visitor.score.tally(setup.opponent), personal=setup.against_computer
        )
    if not after_a_move:
        shown["setup"] = play.setup
        shown["current"] = SetupInUse(setup.mode, setup.difficulty, setup.side, play.practice)
    return shown


def _offers(play: Play) -> tuple[Control, ...]:
    if play.put_aside:
        return (Control(Action.CONTINUE, primary=True),)
    outcome, setup = play.game.board.outcome, play.game_setup
    lost = outcome and setup.against_computer and outcome.winner is setup.side.other
    return (Control(Action.TRY_AGAIN),) if lost else ()
