"""A code for moving to another device, from being made to being used or withdrawn."""

from django.db import transaction
from django.utils import timezone

from games.local import cookie, old_cookies
from games.local.visitor import Visitor
from games.online.models import HANDOVER_LIFETIME, Handover
from games.transfer import online_games, seats


class NoSuchCodeError(LookupError):
    pass


@transaction.atomic
def offer(seat: str, visitor: Visitor) -> Handover:
    """A device has one code at a time."""
    withdraw(seat)
    until = timezone.now() + HANDOVER_LIFETIME
    return Handover.objects.create(seat=seat, contents=cookie.write(visitor), until=until)


def withdraw(seat: str) -> int:
    """The games go at once. The code stays for its time, so that it can say what became of it."""
    return Handover.objects.filter(seat=seat, taken_by="").update(contents={})


def find(code: str) -> Handover:
    try:
        return Handover.objects.alive().get(code=code)
    except Handover.DoesNotExist:
        raise NoSuchCodeError from None


def is_good_for(handover: Handover, seat: str) -> bool:
    return not handover.is_withdrawn and handover.taken_by in ("", seat)


def sender(handover: Handover) -> Visitor:
    """The other device's visitor, as it was when the code was made."""
    read = cookie.read if "version" in handover.contents else old_cookies.read_sent
    return read(handover.contents)


@transaction.atomic
def take(code: str, seat: str, cleared_at: float) -> bool:
    """Bring over what the database holds, unless the code has just gone another way.

    The same device may do so again, as its reply can be lost. The seats move only the first time.
    """
    handover = Handover.objects.select_for_update().filter(code=code).first()
    if handover is None or not is_good_for(handover, seat):
        return False
    if not handover.taken_by:
        handover.taken_by = seat
        handover.save(update_fields=["taken_by"])
        seats.pass_on(handover.seat, seat)
    online_games.forget_cleared(seat, cleared_at)
    online_games.copy(handover.seat, sender(handover).cleared_at, seat)
    return True
