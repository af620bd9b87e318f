"""Periodic tasks. Each has a thread in every worker, so that a host needs no cron job or queue.

Any of them may run in several workers at once.
"""

import logging
import time
from collections.abc import Callable
from contextlib import closing
from datetime import timedelta
from threading import Thread

from django.db import Error as DatabaseError
from django.db import connection, transaction
from django.db.models.functions import Now
from django.utils import timezone

from games.devices.models import LinkCode
from games.devices.removal import MAX_INACTIVITY, delete_inactive_players
from games.groups import membership
from games.groups.models import LIFETIME as GROUP_LIFETIME
from games.groups.models import Group
from games.groups.pairing import pair_those_left_waiting
from games.live.models import Change
from games.online.models import Room
from games.players.models import RevokedToken, Usage
from games.push.notices import send_due_notices
from games.upgrade.models import ImportedCookie
from tictactoe.startup.database import first_line

SWEEP_INTERVAL = 60  # seconds
CHECKPOINT_INTERVAL = 5
NOTICE_INTERVAL = 3


logger = logging.getLogger(__name__)


def start() -> None:
    tasks = [(SWEEP_INTERVAL, sweep), (NOTICE_INTERVAL, send_due_notices)]
    if connection.vendor == "sqlite":
        tasks.append((CHECKPOINT_INTERVAL, checkpoint))
    for interval_and_task in tasks:
        Thread(target=repeat, args=interval_and_task, daemon=True).start()


def repeat(seconds: float, task: Callable[[], None]) -> None:
    while True:
        time.sleep(seconds)
        try:
            with closing(connection):
                task()
        except DatabaseError as error:
            logger.warning("The database failed (%s).", first_line(error))
        except Exception:
            logger.exception("A periodic task failed, and will run again.")


def sweep() -> None:
    delete_expired()
    pair_those_left_waiting()


def delete_expired() -> None:
    """Delete what has been kept for its time. docs/hosting.md lists the times."""
    now = timezone.now()
    with transaction.atomic():  # locked, so that none is deleted that someone has just used
        expired = Room.objects.expired().order_by("code").select_for_update()
        Room.objects.filter(code__in=[*expired.values_list("code", flat=True)]).delete()
    with transaction.atomic():
        unused = Group.objects.filter(used_at__lt=now - GROUP_LIFETIME)
        for group in unused.order_by("code").select_for_update():
            membership.delete(group)
    Change.objects.filter(made_at__lt=Now() - timedelta(minutes=1)).delete()
    Usage.objects.filter(until__lt=now).delete()
    LinkCode.objects.filter(until__lt=now - timedelta(days=1)).delete()
    # The cookies have expired by then.
    RevokedToken.objects.filter(revoked_at__lt=now - MAX_INACTIVITY).delete()
    ImportedCookie.objects.filter(imported_at__lt=now - MAX_INACTIVITY).delete()
    delete_inactive_players()


def checkpoint() -> None:
    """Copy SQLite's log into its file, while a transaction keeps all other writers waiting.

    Before 3.51.3, a checkpoint that races a commit can lose it: sqlite.org/wal.html#walresetbug
    """
    with closing(connection), closing(connection.copy()) as second, transaction.atomic():
        second.cursor().execute("PRAGMA wal_checkpoint(PASSIVE)")
