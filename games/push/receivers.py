"""How notices hear of the rest of the site, which imports nothing from here."""

from datetime import timedelta

from django.db.models.functions import Now
from django.dispatch import receiver

from games.core.board import Mark
from games.online.models import Room
from games.online.rooms import room_changing, room_shown
from games.players.saving import PlayerRequest
from games.push.models import PendingNotice, Subscription, subscription_of
from games.web.views import language_chosen

DELAY = timedelta(seconds=30)  # so that two who are playing at this moment get none


@receiver(room_changing)
def schedule_notices(before: Room, after: Room, **signal: object) -> None:
    """For the player whose game the other has ended, or who has something new to answer."""
    if after.event_revision == before.event_revision:
        return
    awaited = after.awaited and after.seat_of(Mark(after.awaited))
    if after.outcome and not before.outcome:
        seat = after.seat_of(Mark(after.actor).other)
    elif awaited and (after.moves != before.moves or not before.awaits(awaited)):
        seat = awaited
    else:
        return
    for number in Subscription.objects.filter(device__player=seat).values_list("id", flat=True):
        turn = {"revision": after.revision, "due_at": Now() + DELAY, "tries": 0}
        PendingNotice.objects.update_or_create(turn, room=after, subscription_id=number)


@receiver(room_shown)
def cancel_notices(room: Room, seat: str, **signal: object) -> None:
    """On all of the player's devices."""
    pending = PendingNotice.objects.filter(room_id=room.code)
    # Most rooms have none, and a DELETE would wait for SQLite's write lock.
    if (room.awaits(seat) or room.is_unseen_by(seat)) and pending.exists():
        pending.filter(subscription__device__player=seat, revision__lte=room.revision).delete()


@receiver(language_chosen)
def follow_language(request: PlayerRequest, code: str, **signal: object) -> None:
    subscription_of(request).update(language=code)
