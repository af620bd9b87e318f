"""The context of local/game.html: the game in the session, and what is said about it."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise, takewhile

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.board import wording
from games.board.components import (
    BoardContext,
    Button,
    Commentary,
    Contestant,
    Navigation,
    Role,
    Scoreboard,
    Step,
    review_link,
)
from games.board.diagram import Annotations, Diagram, Input, Mood, looking_back
from games.board.explanations import EndingSummary
from games.board.variants import Hints, Versus, Viewpoint
from games.board.wording import join_sentences
from games.core import notation
from games.core.board import Mark
from games.core.game import AnyGame
from games.local.actions import GameAction
from games.local.forms import SetupForm
from games.local.play import Play
from games.players import records
from games.players.models import Ending, PastGame, Player

# From so many moves on, the answer to a move only adds to the list.
LONG_LIST = 10


STREAK = 3
MAX_STREAK = 31  # games looked at, so that the advice is given ten times at most


class GameContext(BoardContext):
    play: Play
    is_mid_game_move: bool  # then the page has the score and the settings already
    scoreboard: Scoreboard | None
    buttons: tuple[Button, ...]
    navigation: Navigation
    new_steps: list[Step]  # to add to a long list of moves, instead of sending it all
    position: str  # the moves up to the position shown
    finished: PastGame | None  # for board/findings.html
    setup_form: Callable[[], SetupForm]  # called only if the template has not cached its HTML


def game_context(
    player: Player,
    play: Play,
    announcement: str = "",
    already_shown: Play | None = None,
    step: int | None = None,
) -> GameContext:
    """The live game, or with `step` the position after that many moves.

    The answer to a move omits what the page has of the game `already_shown`, such as the score.
    """
    shown = play.game if step is None else play.game.truncate(step)
    if shown == play.game:
        diagram, commentary = _live_board(player, play, announcement)
    else:
        diagram, commentary = _earlier_board(play, shown)
    navigation = Navigation(play.game, step if play.moves else None, game_can_change=True)
    # At the last step, Play from here would lead to the live game, and a second tap onto Undo.
    from_a_step = GameAction.NEW_GAME if shown == play.game else GameAction.PLAY_FROM_HERE
    buttons = _buttons(play) if navigation.current is None else (Button(from_a_step),)
    listed = len(already_shown.moves) if already_shown else 0
    is_mid_game_move = already_shown is not None and not play.is_over
    has_findings = play.variant.is_estimated and shown.board.outcome and play.side
    return GameContext(
        variant=play.variant,
        diagram=diagram,
        commentary=commentary,
        play=play,
        is_mid_game_move=is_mid_game_move,
        scoreboard=None if is_mid_game_move else _scoreboard(player, play, shown),
        buttons=buttons,
        navigation=navigation,
        new_steps=navigation.steps[listed - 1 :] if listed >= LONG_LIST else [],
        position=notation.write(shown),
        finished=player.games.filter(key=play.key).first() if has_findings else None,
        setup_form=partial(SetupForm, play.variant, initial=vars(play.current_setup)),
    )


def _live_board(player: Player, play: Play, announcement: str) -> tuple[Diagram, Commentary]:
    game, coach, setup, ending = play.game, play.variant.coach, play.current_setup, None
    if outcome := game.board.outcome:
        ending = coach.ending(game, play.side, play.start, setup.opponent)
        mood = Mood.of(outcome, play.side, is_earned=True)
        diagram = Diagram(game, annotations=Annotations.of_ending(ending), mood=mood)
    else:
        hints = coach.hints(game) if play.hints else Hints()
        retried = play.move_retried.square if play.move_retried else None
        diagram = Diagram(
            game,
            Input(setup.human_marks, computer_replies=setup.against_computer),
            Annotations(retried=retried, starred=hints.starred, values=hints.values),
        )
    return diagram, _commentary(player, play, ending, announcement)


def _earlier_board(play: Play, shown: AnyGame) -> tuple[Diagram, Commentary]:
    last_move = play.variant.coach.announcement(shown, max(shown.length - 1, 0))
    status = wording.progress(shown.length, play.game)
    diagram = Diagram(shown, looking_back(), Annotations(coordinates=True))
    return diagram, Commentary(status, _("Looking back"), announcement=last_move)


def _buttons(play: Play) -> tuple[Button, ...]:
    """The row under the board. A phone has room for three; more go into the settings' sheet."""
    both = (
        Button(GameAction.UNDO, enabled=play.has_own_move, passes_turn=play.side is None),
        Button(GameAction.NEW_GAME, primary=play.is_over, passes_turn=play.setup.opponent is None),
    )
    if play.variant.coach.can_retry(play.game, play.side, play.start):
        return *both, Button(GameAction.TRY_AGAIN)
    if play.is_over and not play.hints:  # switching them on would show nothing
        return both
    return *both, Button(
        GameAction.SHOW_HINTS, switched_on=play.hints, passes_turn=play.side is None
    )


def _scoreboard(player: Player, play: Play, shown: AnyGame) -> Scoreboard:
    first, score = play.side or Mark.X, records.score_against(player, play.variant, play.versus)
    level = str(play.versus.label) if play.side else ""
    return Scoreboard(
        Contestant(first, Role.YOU if play.side else Role.PLAYER, score.won),
        Contestant(first.other, None if level else Role.PLAYER, score.lost, level),
        turn=None if shown.board.outcome else shown.board.turn,
        draws=score.drawn,
        label=pgettext("in place of the score", "Practice") if play.practice else "",
    )


def _commentary(
    player: Player, play: Play, ending: EndingSummary | None, announcement: str
) -> Commentary:
    game, side = play.game, play.side
    waiting = player.games.waiting().filter(key=play.put_aside) if play.put_aside else ()
    put_aside = join_sentences(*(_put_aside_note(play, other) for other in waiting))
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
            aside=put_aside if play.practice else put_aside or _level_suggestion(player, play),
        )
    said = said._replace(
        message=wording.turn(game.board.turn, side), offers_rules=bool(play.variant.grid.rules)
    )
    guidance, news = play.variant.coach.guidance(game), _news(play)
    # These take the small line, so the guidance goes only to screen readers.
    if news or put_aside:
        return said._replace(detail=news, announcement=join_sentences(announcement, guidance))
    return said._replace(detail=guidance)


def _news(play: Play) -> str:
    if move := play.move_retried:
        details = {"number": move.number, "place": wording.place(move.square)}
        return _("Try move %(number)d again. Last time: %(place)s.") % details
    if play.is_back:
        return _("Your practice is back.") if play.practice else _("Your game is back.")
    return ""


def _put_aside_note(play: Play, other: PastGame) -> str:
    if other.practice and play.practice:
        return _("Your other practice was put aside.")
    if other.practice:
        return _("Your practice was put aside.")
    if play.has_own_move and not play.practice:
        return _("Your other game was put aside.")
    return _("Your game was put aside.")


def _level_suggestion(player: Player, play: Play) -> str:
    """Another level, after three wins or three losses in a row against this one."""
    level, setup = play.current_setup.opponent, play.current_setup
    ending = Ending.of(play.game.board.outcome, setup.side)
    ladder = {Ending.WON: play.variant.levels, Ending.LOST: play.variant.levels[::-1]}
    other = level and dict(pairwise(ladder.get(ending, ()))).get(level)
    if not other:
        return ""
    games = player.games.filter(variant_name=play.variant.name)
    latest = games.scored().exclude(versus=Versus.ONLINE).newest_first()
    results = latest.values_list("versus", "ending")[:MAX_STREAK]
    streak = len(list(takewhile(lambda each: each == (play.versus, ending), results)))
    if not streak or streak % STREAK:  # said once, and again after three more
        return ""
    if ending is Ending.WON:
        return _("Three wins in a row. Try %(level)s!") % {"level": Versus(other).label}
    return _("Three losses in a row. Try %(level)s?") % {"level": Versus(other).label}
