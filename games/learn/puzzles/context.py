"""The context of a puzzle's page and of its card in Learn, and what is said there."""

import random
from typing import NamedTuple

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.board import explanations, wording
from games.board.components import BoardContext, Button, Commentary, Link
from games.board.diagram import Annotations, Diagram, Input, Mood, Square
from games.board.variants import ULTIMATE, UltimateThumbnail
from games.board.wording import join_sentences
from games.core.board import Mark
from games.core.solver import Result
from games.core.ultimate.board import UltimateGame
from games.core.ultimate.notation import squares_in
from games.learn.puzzles.attempts import DAY, PuzzleAction, PuzzleState, Streak, streak_of
from games.learn.puzzles.collection import Puzzle, by_number, puzzle_of, todays_puzzle
from games.players.models import Player, PuzzleAttempt
from games.players.saving import PlayerRequest
from games.review.ultimate.diagram import StudyDiagram, StudySquare, ghosts
from games.web.i18n import is_utc
from games.web.links import shareable_url

PIPS = 5  # days
MAX_HINTED = 3  # squares
# Another puzzle offers those of so many coming days last.
KEPT_BACK = 365


class PuzzleDiagram(StudyDiagram):
    def decorate(self, square: Square) -> StudySquare:
        """Make the square that ends the game look like any other."""
        if square.preview:
            sends_to = square.sends_to or str(square.number % 10)
            square = square._replace(gets_reply=True, sends_to=sends_to)
        return super().decorate(square)


class PuzzleContext(BoardContext):
    puzzle: Puzzle
    title: str
    buttons: tuple[Button, ...]
    answer: str  # "right" or "wrong", for the latest move
    is_solved: bool
    revision: str
    streak: int
    pips: list[bool | None]  # for each of the latest days, True if it is solved
    answer_warning: str
    next_puzzle: str
    other_day: Link | None
    after_midnight: str  # the address to go on at
    another: int | None  # the number of a puzzle to try next
    line: str  # to share, with the link
    link: str


def puzzle_context(request: PlayerRequest, state: PuzzleState) -> PuzzleContext:
    (puzzle, attempt), player, today = state, request.session.player, timezone.localdate()
    titles = {
        puzzle_of(today): _("Today’s puzzle"),
        puzzle_of(today - DAY): _("Yesterday’s puzzle"),
    }
    hinted, streak, is_solved = _hinted(state), streak_of(player), bool(attempt.finished_on)
    is_right = attempt.played and not attempt.asked_for_help
    return PuzzleContext(
        variant=ULTIMATE,
        diagram=_diagram(state, hinted),
        commentary=_commentary(state, hinted),
        puzzle=puzzle,
        title=titles.get(puzzle) or _("Puzzle %(number)d") % puzzle._asdict(),
        buttons=() if is_solved else _buttons(attempt),
        answer="wrong" if attempt.wrong else "right" if is_right else "",
        is_solved=is_solved,
        revision=state.revision,
        streak=streak.length,
        pips=[today - ago * DAY in streak.days or None for ago in reversed(range(PIPS))],
        answer_warning=_answer_warning(attempt),
        next_puzzle="" if _is_done_for_today(attempt) else _next_puzzle_note(),
        other_day=_other_day(player, puzzle, streak) if puzzle in titles or is_solved else None,
        after_midnight=state.url,
        another=_another(player) if is_solved else None,
        line=_line_to_share(state),
        link=shareable_url(request, puzzle.url).link,
    )


class PuzzleCard(NamedTuple):
    picture: UltimateThumbnail
    mark: Mark
    within: int
    attempt: PuzzleAttempt
    streak: int
    solved: int
    next_puzzle: str


def todays_card(player: Player) -> PuzzleCard:
    puzzle, attempt = PuzzleState.of(player, todays_puzzle())
    solved = player.attempts.filter(was_shown=False).exclude(finished_on=None)
    return PuzzleCard(
        UltimateThumbnail(puzzle.start.board, framed=True),
        puzzle.start.board.turn,
        puzzle.within,
        attempt,
        streak_of(player).length,
        solved.values("number").distinct().count(),
        _next_puzzle_note(),
    )


def _diagram(state: PuzzleState, hinted: tuple[int, ...]) -> Diagram:
    game, attempt = state.game, state.attempt
    if attempt.finished_on:
        return Diagram(game, mood=Mood(Result.WIN, celebrates=not attempt.was_shown))
    answer = squares_in(attempt.ahead) if attempt.was_shown else ()
    return PuzzleDiagram(
        game,
        Input((game.board.turn,)),
        Annotations(starred=answer[:1], ringed=hinted),
        ghosts=ghosts(game, squares_in(attempt.wrong) or answer),
    )


def _hinted(state: PuzzleState) -> tuple[int, ...]:
    """The squares of a hint: a winning one among decoys, at most about half of the legal ones."""
    attempt, legal = state.attempt, state.game.board.legal_moves
    if attempt.was_shown or not attempt.asked_for_help:
        return ()
    winning = squares_in(attempt.ahead)[0]
    others = [square for square in legal if square != winning]
    decoys = random.Random(state.revision).sample(others, min(MAX_HINTED - 1, len(others) // 2))
    return tuple(sorted({winning, *decoys} - set(squares_in(attempt.tried))))


def _buttons(attempt: PuzzleAttempt) -> tuple[Button, ...]:
    return tuple(
        Button(each, not attempt.was_shown) for each in (PuzzleAction.HINT, PuzzleAction.SHOW)
    )


def _another(player: Player) -> int | None:
    """Pick an unseen puzzle at random, as one that was only looked at leaves no trace."""
    unseen = by_number().keys() - set(player.attempts.values_list("number", flat=True))
    today = timezone.localdate()
    to_come = {puzzle_of(today + ahead * DAY).number for ahead in range(KEPT_BACK)}
    return random.choice(list(unseen - to_come or unseen)) if unseen else None


def _other_day(player: Player, shown: Puzzle, streak: Streak) -> Link | None:
    """Today's puzzle or else yesterday's, if it is another one and can still count."""
    yesterdays = puzzle_of(timezone.localdate() - DAY)
    label = (
        _("Yesterday’s puzzle keeps your run")
        if streak.needs_yesterday
        else _("Yesterday’s puzzle is still open")
    )
    for puzzle, link in [
        (todays_puzzle(), Link("puzzle", reverse("puzzle"), _("Go to today’s puzzle"))),
        (yesterdays, Link("yesterday", yesterdays.url, label)),
    ]:
        if puzzle == shown:
            continue
        attempt = PuzzleState.of(player, puzzle).attempt
        if not (attempt.finished_on or attempt.was_shown):
            return link
    return None


def _commentary(state: PuzzleState, hinted: tuple[int, ...]) -> Commentary:
    game, attempt, coach = state.game, state.attempt, ULTIMATE.coach
    if attempt.wrong:
        return _wrong(state)
    latest = coach.announcement(game, game.length - 2 + bool(attempt.finished_on))
    if outcome := game.board.outcome:
        status = _("That is how it is won.") if attempt.was_shown else _("Solved!")
        winner = state.puzzle.start.board.turn
        ending = explanations.won_with(outcome.lines[0], winner, winner)
        message = _next_puzzle_note() if _is_done_for_today(attempt) else ending
        return Commentary(status, detail=_answer_warning(attempt) or message, announcement=latest)
    guidance = coach.guidance(game)
    said = Commentary(_task(state), detail=guidance, offers_rules=True, announcement=latest)
    if not attempt.played:
        position = join_sentences(coach.description(game), guidance)
        said = said._replace(detail=_("Only one first move wins that fast."), announcement=position)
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


def _task(state: PuzzleState) -> str:
    left = state.moves_left
    if state.attempt.played and not state.attempt.was_shown:
        sentence = ngettext(
            "Right! Now win in %(moves)d move.", "Right! Now win in %(moves)d moves.", left
        )
    else:
        sentence = ngettext(
            "You are %(mark)s. Win in %(moves)d move.",
            "You are %(mark)s. Win in %(moves)d moves.",
            left,
        )
    return sentence % {"mark": state.game.board.turn, "moves": left}


def _wrong(state: PuzzleState) -> Commentary:
    game, left = state.game, state.moves_left
    tried = UltimateGame(game.squares + squares_in(state.attempt.wrong))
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


def _line_to_share(state: PuzzleState) -> str:
    """A line about the result that names no square and no board."""
    puzzle, attempt = state
    facts = {"number": puzzle.number, "moves": puzzle.within, "misses": attempt.misses}
    if attempt.was_shown:
        return _("Tic-Tac-Toe puzzle %(number)d: can you win in %(moves)d moves?") % facts
    said = [_("Tic-Tac-Toe puzzle %(number)d: I found the win in %(moves)d moves.")]
    if attempt.misses:
        said.append(ngettext("%(misses)d wrong try.", "%(misses)d wrong tries.", attempt.misses))
    if attempt.had_help:
        said.append(_("With a hint."))
    return " ".join(said) % facts


def _answer_warning(attempt: PuzzleAttempt) -> str:
    """What Show the answer costs, or has cost."""
    if not attempt.is_daily or timezone.localdate() > attempt.day + DAY:
        return ""
    if attempt.was_shown:
        return _("You saw the answer, so the day does not count.")
    return "" if attempt.finished_on else _("If you see the answer, the day does not count.")


def _is_done_for_today(attempt: PuzzleAttempt) -> bool:
    is_todays = attempt.is_daily and attempt.day == timezone.localdate()
    return is_todays and bool(attempt.finished_on) and not attempt.was_shown


def _next_puzzle_note() -> str:
    if is_utc():
        return _("The next puzzle comes at midnight UTC.")
    return _("The next puzzle comes at midnight.")
