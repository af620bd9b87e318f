"""Finished online games. The old device keeps its own, so the new one gets copies."""

from datetime import UTC, datetime

from games.online.models import FinishedGame


def missing(old: str, old_cleared_at: float, new: str, new_cleared_at: float) -> list[FinishedGame]:
    """Those that the old device's history lists, and the new one's does not."""
    known = {(g.room_id, g.finished_at) for g in FinishedGame.objects.of_seat(new, new_cleared_at)}
    games = FinishedGame.objects.of_seat(old, old_cleared_at)
    return [game for game in games if (game.room_id, game.finished_at) not in known]


def copy(old: str, old_cleared_at: float, new: str) -> None:
    """A copy has only the new seat, or the friend would see the game twice."""
    copies = missing(old, old_cleared_at, new, 0)
    for game in copies:
        game.pk = None
        game.x_seat, game.o_seat = (new, "") if game.x_seat == old else ("", new)
    FinishedGame.objects.bulk_create(copies)


def forget_cleared(seat: str, cleared_at: float) -> None:
    """Clearing hides games by their age, and would hide those that arrive. So they go for good."""
    cleared = FinishedGame.objects.filter(finished_at__lte=datetime.fromtimestamp(cleared_at, UTC))
    cleared.filter(x_seat=seat).update(x_seat="")
    cleared.filter(o_seat=seat).update(o_seat="")
