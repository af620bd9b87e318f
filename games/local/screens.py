"""The game in the session, as local/game.html shows it."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.board import wording
from games.board.components import Button, Commentary, Contestant, Navigation, Role, Scoreboard
from games.board.diagram import Annotations, Diagram, Input, Mood, looking_back
from games.board.explanations import EndingSummary
from games.board.variants.base import Hints
from games.core import notation
from games.core.board import Mark
from games.core.game import AnyGame
from games.local import messages
from games.local.actions import Action
from games.local.play import Play
from games.players import scores
from games.players.models import Player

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
        "scoreboard": None if keeps_score else _scoreboard(player, play, shown),
        "navigation": navigation,
        "new_steps": navigation.steps[listed - 1 :] if listed >= LONG_LIST else [],
        **(
            _live(player, play, announcement, is_stepping=navigation.current is not None)
            if is_live
            else _earlier(play, shown)
        ),
    }


def _live(player: Player, play: Play, announcement: str, *, is_stepping: bool) -> dict[str, object]:
    game, coach, side = play.game, play.variant.coach, play.side
    ending = (
        coach.ending(game, side, play.start, play.game_setup.opponent) if play.is_over else None
    )
    hints = coach.hints(game) if play.hints and not play.is_over else Hints()
    has_findings = play.variant.is_estimated and play.is_over and side
    from_the_end = Action.NEW_GAME if play.is_over else Action.PLAY_FROM_HERE
    return {
        "diagram": _diagram(play, ending, hints),
        "commentary": messages.commentary(player, play, ending, announcement),
        "finished": player.games.filter(key=play.key).first() if has_findings else None,
        "buttons": (Button(from_the_end),) if is_stepping else _buttons(play),
        "position": notation.write(game) if is_stepping else "",
    }


def _earlier(play: Play, shown: AnyGame) -> dict[str, object]:
    return {
        "diagram": Diagram(shown, looking_back(), Annotations(coordinates=True)),
        "commentary": Commentary(
            wording.progress(shown.length, play.game),
            _("Looking back"),
            announcement=play.variant.coach.announcement(shown, max(shown.length - 1, 0)),
        ),
        "buttons": (Button(Action.PLAY_FROM_HERE),),
        "position": notation.write(shown),
    }


def _buttons(play: Play) -> tuple[Button, ...]:
    both = (
        Button(Action.UNDO, enabled=play.has_own_move, passes_turn=play.side is None),
        Button(Action.NEW_GAME, primary=play.is_over, passes_turn=play.setup.opponent is None),
    )
    if play.variant.coach.can_retry(play.game, play.side, play.start):
        return *both, Button(Action.TRY_AGAIN)
    if play.is_over and not play.hints:  # switching them on would show nothing
        return both
    return *both, Button(Action.SHOW_HINTS, switched_on=play.hints, passes_turn=play.side is None)


def _diagram(play: Play, ending: EndingSummary | None, hints: Hints) -> Diagram:
    setup, outcome, retried = play.game_setup, play.game.board.outcome, play.move_retried
    if outcome and ending:
        mood = Mood.of(outcome, play.side, is_earned=True)
        return Diagram(play.game, annotations=Annotations.of_ending(ending), mood=mood)
    return Diagram(
        play.game,
        Input(setup.human_marks, computer_replies=setup.against_computer),
        Annotations(
            retried=retried.square if retried else None, starred=hints.starred, values=hints.values
        ),
    )


def _scoreboard(player: Player, play: Play, shown: AnyGame) -> Scoreboard:
    first, score = play.side or Mark.X, scores.against(player, play.variant, play.versus)
    level = str(play.versus.label) if play.side else ""
    return Scoreboard(
        Contestant(first, Role.YOU if play.side else Role.PLAYER, score.won),
        Contestant(first.other, None if level else Role.PLAYER, score.lost, level),
        turn=None if shown.board.outcome else shown.board.turn,
        draws=score.drawn,
        label=pgettext("in place of the score", "Practice") if play.practice else "",
    )
