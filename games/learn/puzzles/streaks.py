"""The days on which a player has solved that day's puzzle. Days change at midnight UTC."""

from datetime import date, timedelta
from itertools import count

from django.db.models import F
from django.utils import timezone

from games.players.models import Player, PuzzleAttempt

DAY = timedelta(days=1)


def days_solved(player: Player) -> set[date]:
    """One that was begun before midnight can be finished on the next day."""
    unaided = player.attempts.filter(is_daily=True, was_shown=False)
    return set(unaided.filter(finished_on__lte=F("day") + DAY).values_list("day", flat=True))


def streak(days: set[date], today: date) -> int:
    """Yesterday's stands for as long as today's puzzle may still be solved."""
    latest = today if today in days else today - DAY
    return next(length for length in count() if latest - length * DAY not in days)


def has_puzzle_waiting(player_id: str) -> bool:
    finished = PuzzleAttempt.objects.filter(player=player_id).exclude(finished_on=None)
    return not finished.filter(day=timezone.localdate(), is_daily=True).exists()
