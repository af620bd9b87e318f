"""A player's attempt at a puzzle, and their streak of days."""

from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import F, TextChoices
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from games.core.ultimate import notation
from games.core.ultimate.board import UltimateGame
from games.core.ultimate.forcing import judge, winning_line
from games.learn.puzzles.collection import Puzzle, puzzle_of, todays_puzzle
from games.players.models import Player, PuzzleAttempt
from games.web.refusals import OUT_OF_DATE, RefusalError, play_or_refuse

DAY = timedelta(days=1)


class PuzzleAction(TextChoices):
    MOVE = "move"
    HINT = "hint", pgettext_lazy("in a puzzle", "Hint")
    SHOW = "show", gettext_lazy("Show the answer")


class PuzzleState(NamedTuple):
    """A puzzle, and how far one player has come in it."""

    puzzle: Puzzle
    attempt: PuzzleAttempt

    @classmethod
    def of(cls, player: Player, puzzle: Puzzle) -> "PuzzleState":
        """Load the latest attempt. Today's and yesterday's start afresh if met before their day."""
        today, attempts = timezone.localdate(), player.attempts.filter(number=puzzle.number)
        day = next((day for day in (today, today - DAY) if puzzle_of(day) == puzzle), None)
        latest = (attempts.filter(day=day) if day else attempts).order_by("is_daily", "day").last()
        begun = {"day": day or today, "is_daily": bool(day)}
        return cls(puzzle, latest or PuzzleAttempt(player=player, number=puzzle.number, **begun))

    @property
    def game(self) -> UltimateGame:
        return notation.parse(self.puzzle.moves + self.attempt.played)

    @property
    def moves_left(self) -> int:
        return self.puzzle.within - (self.game.length - self.puzzle.start.length) // 2

    @property
    def url(self) -> str:
        """The page's address. A puzzle under way keeps its own, so that midnight cannot take it."""
        is_done_for_today = self.attempt.finished_on and self.puzzle == todays_puzzle()
        return reverse("puzzle") if is_done_for_today else self.puzzle.url

    @property
    def revision(self) -> str:
        return f"{self.puzzle.number}-{self.attempt.played}"

    def perform(self, action: PuzzleAction, square: int, revision: str) -> None:
        """Change the attempt, without saving it. Raises RefusalError."""
        if self.attempt.finished_on:
            raise RefusalError(_("This puzzle is finished, so nothing was changed."))
        if revision != self.revision:
            raise RefusalError(OUT_OF_DATE)
        if action is PuzzleAction.MOVE:
            self._move(square)
        else:
            self._help(shows_answer=action is PuzzleAction.SHOW)

    def _move(self, square: int) -> None:
        attempt = self.attempt
        play_or_refuse(self.game, square)
        wins, line = judge(self.game.board, square, self.moves_left)
        with_reply = _written((square, *line[:1]))
        if not wins:
            if square not in notation.squares_in(attempt.tried):
                attempt.tried += str(square)
                attempt.misses += 1
            attempt.wrong = with_reply
            return
        attempt.played += with_reply
        attempt.ahead, attempt.asked_for_help = _written(line[1:]), False
        attempt.tried = attempt.wrong = ""
        attempt.finished_on = None if line else timezone.localdate()

    def _help(self, *, shows_answer: bool) -> None:
        attempt = self.attempt
        if not attempt.ahead:
            attempt.ahead = _written(winning_line(self.game.board, self.moves_left))
        attempt.wrong, attempt.asked_for_help, attempt.had_help = "", True, True
        attempt.was_shown |= shows_answer


def _written(squares: tuple[int, ...]) -> str:
    return "".join(map(str, squares))


class Streak(NamedTuple):
    days: set[date]  # all that are solved
    length: int
    needs_yesterday: bool  # whether the run ends unless yesterday's is solved today


def streak_of(player: Player) -> Streak:
    """The run of days whose puzzle was solved on that day or the next.

    Today and yesterday can still be solved, so neither is a gap. A later day counts too: it was
    solved in a time zone that is ahead.
    """
    unaided = player.attempts.filter(is_daily=True, was_shown=False)
    solved = dict(unaided.filter(finished_on__lte=F("day") + DAY).values_list("day", "is_utc_day"))
    days, yesterday = set(solved), timezone.localdate() - DAY
    no_gap, first = days | _skipped_by_the_upgrade(solved), yesterday
    while first - DAY in no_gap:
        first -= DAY
    needs_yesterday = yesterday not in no_gap and any(first <= day < yesterday for day in days)
    return Streak(days, sum(day >= first for day in days), needs_yesterday)


def _skipped_by_the_upgrade(solved: dict[date, bool]) -> set[date]:
    """The day that a player east of UTC skipped when days became their own. It is no gap."""
    in_utc = [day for day, is_utc_day in solved.items() if is_utc_day]
    is_east = (timezone.localtime().utcoffset() or timedelta()) > timedelta()
    return {max(in_utc) + DAY} if in_utc and is_east else set()
