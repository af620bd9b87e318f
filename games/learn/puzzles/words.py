"""What is said about a puzzle."""

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.board import explanations, wording
from games.board.components import Commentary
from games.board.variants.ultimate import ULTIMATE
from games.board.wording import join_sentences
from games.core.ultimate.board import UltimateGame
from games.core.ultimate.notation import squares_in
from games.learn.puzzles.attempts import Solving
from games.learn.puzzles.streaks import DAY
from games.players.models import PuzzleAttempt
from games.web.i18n import is_utc


def commentary(solving: Solving, hinted: tuple[int, ...]) -> Commentary:
    game, attempt, coach = solving.game, solving.attempt, ULTIMATE.coach
    if attempt.wrong:
        return _wrong(solving)
    latest = coach.announcement(game, game.length - 2 + bool(attempt.finished_on))
    if outcome := game.board.outcome:
        status = _("That is how it is won.") if attempt.was_shown else _("Solved!")
        winner = solving.puzzle.start.board.turn
        ending = explanations.won_with(outcome.lines[0], winner, winner)
        message = next_puzzle() if leads_with_next_puzzle(attempt) else ending
        return Commentary(status, detail=at_stake(attempt) or message, announcement=latest)
    guidance = coach.guidance(game)
    said = Commentary(
        _task(solving),
        detail=guidance if attempt.played else _("Only one first move wins that fast."),
        offers_rules=True,
        announcement=latest
        if attempt.played
        else join_sentences(coach.description(game), guidance),
    )
    if attempt.was_shown:
        star, *rest = squares_in(attempt.ahead)
        message = _("Play ★. The numbers show the longest defence.") if rest else _("Play ★.")
        return said._replace(detail=message, announcement=f"★: {wording.place(star)}.")
    if hinted:
        places = "; ".join(map(wording.place, hinted))
        message = ngettext(
            "The dashed square does it.", "One of the dashed squares does it.", len(hinted)
        )
        return said._replace(detail=message, announcement=f"{places}.")
    return said


def _task(solving: Solving) -> str:
    left = solving.moves_left
    if solving.attempt.played and not solving.attempt.was_shown:
        sentence = ngettext(
            "Right! Now win in %(moves)d move.", "Right! Now win in %(moves)d moves.", left
        )
    else:
        sentence = ngettext(
            "You are %(mark)s. Win in %(moves)d move.",
            "You are %(mark)s. Win in %(moves)d moves.",
            left,
        )
    return sentence % {"mark": solving.game.board.turn, "moves": left}


def _wrong(solving: Solving) -> Commentary:
    game, left = solving.game, solving.moves_left
    tried = UltimateGame(game.squares + squares_in(solving.attempt.wrong))
    status = ngettext(
        "That does not win in %(moves)d move.", "That does not win in %(moves)d moves.", left
    )
    if tried.length == game.length + 1:
        message = _("Your move (1) ends the game in a draw.")
    elif tried.board.outcome and tried.board.outcome.winner:
        message = _("After your move (1), %(other)s answers (2) and wins.")
    elif tried.board.sent_to:
        message = _("After your move (1), %(other)s answers (2) and sends you to the %(board)s.")
    else:
        message = _("After your move (1), %(other)s answers (2).")
    details = {"other": game.board.turn.other, "board": wording.BOARDS[tried.squares[-1] % 10]}
    return Commentary(
        status % {"moves": left},
        detail=message % details,
        announcement=ULTIMATE.coach.announcement(tried, game.length),
    )


def line_to_share(solving: Solving) -> str:
    """It names no square and no board."""
    puzzle, attempt = solving
    facts = {"number": puzzle.number, "moves": puzzle.within, "misses": attempt.misses}
    if attempt.was_shown:
        return _("Tic-Tac-Toe puzzle %(number)d: can you win in %(moves)d moves?") % facts
    said = [_("Tic-Tac-Toe puzzle %(number)d: I found the win in %(moves)d moves.")]
    if attempt.misses:
        said.append(ngettext("%(misses)d wrong try.", "%(misses)d wrong tries.", attempt.misses))
    if attempt.had_help:
        said.append(_("With a hint."))
    return " ".join(said) % facts


def at_stake(attempt: PuzzleAttempt) -> str:
    """What Show the answer costs, or has cost."""
    if not attempt.is_daily or timezone.localdate() > attempt.day + DAY:
        return ""
    if attempt.was_shown:
        return _("You saw the answer, so the day does not count.")
    return "" if attempt.finished_on else _("If you see the answer, the day does not count.")


def leads_with_next_puzzle(attempt: PuzzleAttempt) -> bool:
    is_todays = attempt.is_daily and attempt.day == timezone.localdate()
    return is_todays and bool(attempt.finished_on) and not attempt.was_shown


def next_puzzle() -> str:
    if is_utc():
        return _("The next puzzle comes at midnight UTC.")
    return _("The next puzzle comes at midnight.")
