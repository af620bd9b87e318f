"""The days whose puzzle a player has solved on that day or the next, by their own calendar."""

from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import F
from django.utils import timezone

from games.players.models import Player

DAY = timedelta(days=1)


class Streak(NamedTuple):
    days: set[date]  # all that are solved
    length: int
    needs_yesterday: bool  # or it will be shorter tomorrow


def streak_of(player: Player) -> Streak:
    """Today and yesterday can still be solved, so neither is a gap.

    A later day counts too: it was solved in a time zone that is ahead.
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
    """East of UTC, whoever plays each morning goes from UTC's days to their own with a jump."""
    in_utc = [day for day, is_utc_day in solved.items() if is_utc_day]
    is_east = (timezone.localtime().utcoffset() or timedelta()) > timedelta()
    return {max(in_utc) + DAY} if in_utc and is_east else set()
