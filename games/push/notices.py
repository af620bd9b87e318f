"""Turn notices: scheduling one when a room changes, and sending those that are due.

The rest of the site imports nothing from here. It sends signals, and each worker calls
`send_due_notices` every few seconds.
"""

import asyncio
import json
from datetime import timedelta

from django.db import connection, transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Now
from django.dispatch import receiver
from django.utils import translation
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from games.board import wording
from games.core.board import Mark
from games.online import commentary
from games.online.models import Room
from games.online.rooms import room_changing, room_shown
from games.players.saving import PlayerRequest
from games.push.models import PendingNotice, Subscription, subscription_of
from games.web.views import language_chosen

DELAY = timedelta(seconds=30)  # so that two who are playing at this moment get none


BATCH = 100  # sent side by side
MAX_TRIES = 4
RETRY_AFTER = timedelta(minutes=5)


@receiver(room_changing)
def schedule_notices(before: Room, after: Room, **signal: object) -> None:
    """Schedule one for the player whose game the other has ended, or who is awaited."""
    if after.event_revision == before.event_revision:
        return
    awaited = after.awaited and after.seat_of(Mark(after.awaited))
    if after.outcome and not before.outcome:
        player_id = after.seat_of(Mark(after.actor).other)
    elif awaited and (after.moves != before.moves or not before.awaits(awaited)):
        player_id = awaited
    else:
        return
    subscriptions = Subscription.objects.filter(device__player=player_id)
    for number in subscriptions.values_list("id", flat=True):
        turn = {"revision": after.revision, "due_at": Now() + DELAY, "tries": 0}
        PendingNotice.objects.update_or_create(turn, room=after, subscription_id=number)


@receiver(room_shown)
def cancel_notices(room: Room, player_id: str, **signal: object) -> None:
    """Cancel the notices about a room that their player is shown, on all of their devices."""
    pending = PendingNotice.objects.filter(room_id=room.code)
    # Most rooms have none, and a DELETE would wait for SQLite's write lock.
    if (room.awaits(player_id) or room.is_unseen_by(player_id)) and pending.exists():
        pending.filter(subscription__device__player=player_id, revision__lte=room.revision).delete()


@receiver(language_chosen)
def follow_language(request: PlayerRequest, code: str, **signal: object) -> None:
    subscription_of(request).update(language=code)


def send_due_notices() -> None:
    due = PendingNotice.objects.filter(due_at__lte=Now())
    while due.exists() and (batch := _claim(due)):  # `exists` spares the write lock
        _send(batch)


@transaction.atomic
def _claim(due: QuerySet[PendingNotice]) -> list[PendingNotice]:
    """Take a batch, and put each off until its next try, so that no other worker takes it."""
    first = due.order_by("due_at").select_for_update(skip_locked=True)[:BATCH]
    claimed = PendingNotice.objects.filter(id__in=[*first.values_list("id", flat=True)])
    claimed.update(due_at=Now() + RETRY_AFTER, tries=F("tries") + 1)
    claimed.filter(tries__gt=MAX_TRIES).delete()
    return list(claimed.select_related("room", "subscription__device"))


def _send(batch: list[PendingNotice]) -> None:
    from games.push.webpush import Delivery, PushMessage, send_all, site_key

    outgoing = {}
    for notice in batch:
        with translation.override(notice.subscription.language):
            if content := _content(notice.room, notice.subscription.device.player_id):
                # The service is not to learn the room's code, and Apple decodes this as base64.
                topic = salted_hmac(__name__, notice.room.code, algorithm="sha256").hexdigest()[:32]
                payload = json.dumps(content).encode()
                outgoing[notice] = PushMessage(notice.subscription, payload, topic)
    pem = site_key()
    connection.close()  # so that a slow service keeps none from PostgreSQL's pool
    sent = asyncio.run(send_all(list(outgoing.values()), pem))
    results = dict(zip(outgoing, sent, strict=True))

    with transaction.atomic():
        gone = [each.subscription.endpoint for each in outgoing if results[each] is Delivery.GONE]
        Subscription.objects.filter(endpoint__in=gone).delete()
        for notice in batch:
            if results.get(notice) is not Delivery.TRY_LATER:
                # The revision spares a row that is about the next turn by now.
                PendingNotice.objects.filter(id=notice.id, revision=notice.revision).delete()


def _content(room: Room, player_id: str) -> dict[str, str] | None:
    """What push/worker.js shows. None if the news has passed, as when an offer is withdrawn."""
    if not (mark := room.mark_of(player_id)):
        return None
    name = commentary.friend(room, mark)
    if room.outcome and room.is_unseen_by(player_id):
        named, nameless = _("Your game with %(name)s is over"), _("Your game is over")
        result = wording.result(room.outcome.winner, room.side_played(mark))
    elif room.awaits(player_id):
        named, nameless = _("%(name)s is waiting for you"), _("Your friend is waiting for you")
        result = ""
    else:
        return None
    title = named % {"name": name} if name else nameless
    body = " · ".join(filter(None, [result, commentary.prompt(room, player_id)]))
    return {"title": title, "body": body, "url": room.get_absolute_url()}
