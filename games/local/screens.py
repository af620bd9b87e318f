"""The game in the session, as local/game.html shows it."""

from django.utils.translation import gettext as _

from games.board import wording
from games.board.cached_parts import Control
from games.board.commentary import Commentary, follow_up
from games.board.diagram import Annotations, Diagram, Input, Mood, looking_back
from games.board.endings import Summary
from games.board.navigation import Navigation
from games.board.scoreboard import Contestant, Role, Scoreboard
from games.board.variant import Hints
from games.board.viewpoint import Viewpoint
from games.core import notation
from games.core.board import Mark
from games.core.game import AnyGame
from games.local import messages
from games.local.actions import Action
from games.local.play import Play
from games.players import scores
from games.players.models import Player
from games.players.streaks import has_puzzle_waiting

LONG_LIST = 10  # moves, from which on sending them all would outweigh the board


def context(
    player: Player,
    play: Play,
    announcement: str = "",
    before_move: Play | None = None,
    step: int | None = None,
) -> dict[str, object]:
    """Describe the page: the live game, or with `step` an earlier position of it.

    The answer to a move leaves out what the page has from `before_move`: a long list, the score.
    """
    is_live = step in (None, play.game.length)
    shown = play.game if step is None else play.game.truncate(step)
    navigation = Navigation(play.game, step if play.moves else None, game_can_change=True)
    listed = len(before_move.moves) if before_move else 0
    keeps_score = before_move and not play.is_over
    return {
        "play": play,
        "variant": play.variant,
        "is_live": is_live,
        "scoreboard": None if keeps_score else _scoreboard(player, play, shown),
        "navigation": navigation,
        "new_steps": navigation.steps[listed - 1 :] if listed >= LONG_LIST else [],
        **(_live(player, play, announcement) if is_live else _earlier(play, shown)),
    }


def _live(player: Player, play: Play, announcement: str) -> dict[str, object]:
    game, coach, side = play.game, play.variant.coach, play.side
    ending = (
        coach.ending(game, side, play.start, play.game_setup.opponent) if play.is_over else None
    )
    hints = coach.hints(game) if play.hints and not play.is_over else Hints()
    return {
        "diagram": _diagram(play, ending, hints),
        "commentary": Commentary(
            wording.status(game.board),
            messages.message(play, ending),
            messages.detail(player, play),
            follow_up(ending),
            announcement,
        ),
        "review_url": play.variant.review_url(game, Viewpoint(side, play.versus)) if ending else "",
        "offers": _offers(play),
        # Beside Continue there is no room, and the player has a game to go on with.
        "offers_puzzle": ending and not play.put_aside and has_puzzle_waiting(player.id),
        "controls": (
            Control(Action.UNDO, enabled=play.has_own_move, passes_turn=side is None),
            Control(Action.NEW_GAME, primary=play.is_over, passes_turn=play.setup.opponent is None),
            Control(Action.SHOW_HINTS, switched_on=play.hints, passes_turn=side is None),
        ),
    }


def _earlier(play: Play, shown: AnyGame) -> dict[str, object]:
    return {
        "diagram": Diagram(shown, looking_back()),
        "commentary": Commentary(
            wording.progress(shown.length, play.game),
            detail=messages.side_in_practice(play),
            announcement=play.variant.coach.announcement(shown, max(shown.length - 1, 0)),
        ),
        "controls": (Control(Action.PLAY_FROM_HERE),),
        "position": notation.write(shown),
    }


def _diagram(play: Play, ending: Summary | None, hints: Hints) -> Diagram:
    setup, outcome, retried = play.game_setup, play.game.board.outcome, play.move_retried
    if outcome and ending:
        annotations = Annotations(ringed=ending.ringed, sketch=ending.sketch)
        mood = Mood.of(outcome, play.side, is_earned=True)
        return Diagram(play.game, annotations=annotations, mood=mood)
    return Diagram(
        play.game,
        Input(setup.human_marks, computer_replies=setup.against_computer),
        Annotations(retried.square if retried else None, hints.starred, values=hints.values),
    )


def _scoreboard(player: Player, play: Play, shown: AnyGame) -> Scoreboard:
    first, score = play.side or Mark.X, scores.against(player, play.variant, play.versus)
    return Scoreboard(
        Contestant(first, Role.YOU if play.side else None, score.won),
        Contestant(first.other, Role.COMPUTER if play.side else None, score.lost),
        turn=None if shown.board.outcome else shown.board.turn,
        draws=score.drawn,
        label=_("Practice: %(opponent)s") % {"opponent": play.versus.label}
        if play.practice
        else "",
    )


def _offers(play: Play) -> tuple[Control, ...]:
    again = [Control(Action.TRY_AGAIN)] if play.to_retry else []
    is_main = not (play.practice or play.is_back)
    way_back = [Control(Action.CONTINUE, primary=is_main)] if play.put_aside else []
    return (*way_back, *again)
