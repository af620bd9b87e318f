"""A puzzle's page, and its card in Learn."""

import random

from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.board.components import Button, Link
from games.board.diagram import Annotations, Diagram, Input, Mood, Square
from games.board.variants.ultimate import ULTIMATE, UltimateThumbnail
from games.core.solver import Result
from games.core.ultimate.notation import squares_in
from games.learn.puzzles import words
from games.learn.puzzles.attempts import Action, Solving
from games.learn.puzzles.collection import Puzzle, by_number, puzzle_of, todays_puzzle
from games.learn.puzzles.streaks import DAY, Streak, streak_of
from games.players.models import Player, PuzzleAttempt
from games.review.ultimate.diagram import StudyDiagram, StudySquare, ghosts
from games.web.links import shareable_url

PIPS = 5  # days
MOST_HINTED = 3  # squares
KEPT_BACK = 365  # days ahead, whose puzzles Another puzzle offers last


class PuzzleDiagram(StudyDiagram):
    def decorate(self, square: Square) -> StudySquare:
        """The square that ends the game must look like any other."""
        if square.preview:
            sends_to = square.sends_to or str(square.number % 10)
            square = square._replace(gets_reply=True, sends_to=sends_to)
        return super().decorate(square)


def puzzle_page(request: HttpRequest, player: Player, solving: Solving) -> dict[str, object]:
    (puzzle, attempt), today, streak = solving, timezone.localdate(), streak_of(player)
    daily = {
        puzzle_of(today): _("Today’s puzzle"),
        puzzle_of(today - DAY): _("Yesterday’s puzzle"),
    }
    hinted = _hinted(solving)
    is_right = attempt.played and not attempt.asked_for_help
    return {
        "variant": ULTIMATE,
        "puzzle": puzzle,
        "title": daily.get(puzzle) or _("Puzzle %(number)d") % puzzle._asdict(),
        "after_midnight": solving.url,
        "diagram": _diagram(solving, hinted),
        "commentary": words.commentary(solving, hinted),
        "answer": "wrong" if attempt.wrong else "right" if is_right else "",
        "is_solved": bool(attempt.finished_on),
        "revision": solving.revision,
        "streak": streak.length,
        "pips": [today - ago * DAY in streak.days or None for ago in reversed(range(PIPS))],
        "next_puzzle": "" if words.leads_with_next_puzzle(attempt) else words.next_puzzle(),
        "at_stake": words.at_stake(attempt),
        "other_day": _other_day(player, puzzle, streak)
        if puzzle in daily or attempt.finished_on
        else None,
        "buttons": () if attempt.finished_on else _buttons(attempt),
        **(_finished(request, player, solving) if attempt.finished_on else {}),
    }


def todays_card(player: Player) -> dict[str, object]:
    puzzle, attempt = Solving.of(player, todays_puzzle())
    solved = player.attempts.filter(was_shown=False).exclude(finished_on=None)
    return {
        "picture": UltimateThumbnail(puzzle.start.board, framed=True),
        "mark": puzzle.start.board.turn,
        "within": puzzle.within,
        "attempt": attempt,
        "streak": streak_of(player).length,
        "solved": solved.values("number").distinct().count(),
        "next_puzzle": words.next_puzzle(),
    }


def _diagram(solving: Solving, hinted: tuple[int, ...]) -> Diagram:
    game, attempt = solving.game, solving.attempt
    if attempt.finished_on:
        return Diagram(game, mood=Mood(Result.WIN, celebrates=not attempt.was_shown))
    answer = squares_in(attempt.ahead) if attempt.was_shown else ()
    return PuzzleDiagram(
        game,
        Input((game.board.turn,)),
        Annotations(starred=answer[:1], ringed=hinted),
        ghosts=ghosts(game, squares_in(attempt.wrong) or answer),
    )


def _hinted(solving: Solving) -> tuple[int, ...]:
    """A winning square among others, which together are about half of the legal ones at most."""
    attempt, legal = solving.attempt, solving.game.board.legal_moves
    if attempt.was_shown or not attempt.asked_for_help:
        return ()
    winning = squares_in(attempt.ahead)[0]
    others = [square for square in legal if square != winning]
    decoys = random.Random(solving.revision).sample(others, min(MOST_HINTED - 1, len(others) // 2))
    return tuple(sorted({winning, *decoys} - set(squares_in(attempt.tried))))


def _buttons(attempt: PuzzleAttempt) -> tuple[Button, ...]:
    return tuple(Button(each, not attempt.was_shown) for each in (Action.HINT, Action.SHOW))


def _finished(request: HttpRequest, player: Player, solving: Solving) -> dict[str, object]:
    return {
        "another": _another(player),
        "line": words.line_to_share(solving),
        "link": shareable_url(request, solving.puzzle.url).link,
    }


def _another(player: Player) -> int | None:
    """At random, as a puzzle that was only looked at leaves no trace."""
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
        attempt = Solving.of(player, puzzle).attempt
        if not (attempt.finished_on or attempt.was_shown):
            return link
    return None
