"""A move to another device: what waits in the database, and passing the seats on."""

from datetime import UTC, datetime
from functools import partial

from django.db import transaction
from django.db.models import Value
from django.db.models.functions import Replace
from django.utils import timezone

from games.local import cookie, old_cookies
from games.local.visitor import Visitor
from games.online import room_rules, rooms
from games.online.models import HANDOVER_LIFETIME, FinishedGame, Handover, Room


@transaction.atomic
def offer(seat: str, visitor: Visitor) -> Handover:
    """A device has one code at a time."""
    Handover.objects.filter(seat=seat).delete()
    until = timezone.now() + HANDOVER_LIFETIME
    return Handover.objects.create(seat=seat, contents=cookie.write(visitor), until=until)


def sender(handover: Handover) -> Visitor:
    """The other device's visitor, as it was when the code was made."""
    read = cookie.read if "version" in handover.contents else old_cookies.read_sent
    return read(handover.contents)


def delete_expired() -> None:
    Handover.objects.filter(until__lt=timezone.now()).delete()


def find(code: str | None) -> Handover | None:
    delete_expired()
    return Handover.objects.filter(code=code).first()


def rooms_to_pass(old: str, new: str) -> list[Room]:
    """Where the two devices play each other, each keeps its seat."""
    return [room for room in rooms.seated_in(old) if not room.mark_of(new)]


def games_to_copy(
    old: str, new: str, old_cleared_at: float, cleared_at: float
) -> list[FinishedGame]:
    """The old device keeps its online games, so the new one gets copies with only its seat."""
    known = {(g.room_id, g.finished_at) for g in rooms.finished_games(new, cleared_at, None)}
    games = rooms.finished_games(old, old_cleared_at, None)
    copies = [game for game in games if (game.room_id, game.finished_at) not in known]
    for game in copies:
        game.pk = None
        game.x_seat, game.o_seat = (new, "") if game.x_seat == old else ("", new)
    return copies


@transaction.atomic
def take(handover: Handover, seat: str, cleared_at: float) -> bool:
    """Use the code up, unless another device just has. The seat's cleared games go for good."""
    if not Handover.objects.filter(code=handover.code).delete()[0]:
        return False
    for room in rooms_to_pass(handover.seat, seat):
        rooms.change(room, partial(room_rules.pass_seat, old=handover.seat, new=seat))
    left = Room.objects.filter(last_pair__contains=handover.seat).exclude(last_pair__contains=seat)
    left.update(
        last_pair=Replace("last_pair", Value(handover.seat), Value(seat))
    )  # to keep the score
    hidden = FinishedGame.objects.filter(finished_at__lte=datetime.fromtimestamp(cleared_at, UTC))
    hidden.filter(x_seat=seat).update(x_seat="")
    hidden.filter(o_seat=seat).update(o_seat="")
    FinishedGame.objects.bulk_create(
        games_to_copy(handover.seat, seat, sender(handover).record.cleared_at, 0)
    )
    return True
