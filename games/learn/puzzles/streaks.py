"""The days whose puzzle a player has solved on that day or the next, by their own calendar."""

from datetime import date, timedelta
from itertools import count

from django.db.models import F

from games.players.models import Player

DAY = timedelta(days=1)


def days_solved(player: Player) -> set[date]:
    unaided = player.attempts.filter(is_daily=True, was_shown=False)
    return set(unaided.filter(finished_on__lte=F("day") + DAY).values_list("day", flat=True))


def streak(days: set[date], today: date) -> int:
    """Today and yesterday can still be solved, so neither is a gap.

    A later day counts too: it was solved in a time zone that is ahead.
    """
    settled = next(length for length in count() if today - (2 + length) * DAY not in days)
    return settled + sum(day >= today - DAY for day in days)
