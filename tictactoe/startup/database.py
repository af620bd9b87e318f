"""Looking after the database: migrating it at start, and from then on deleting what expires.

A thread of its own does both, so that local play is served while the database is down or stuck.
"""

import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import closing, contextmanager
from threading import Thread

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import Error as DatabaseError
from django.db import connection, transaction

from tictactoe.config import data_folder
from tictactoe.startup.logins import is_refusal

MIGRATION_LOCK = 747475  # any number that nothing else in the database locks
LONGEST_START = 5  # seconds
SWEEP_INTERVAL = 60  # a move between devices promises to hold its games only briefly
CHECKPOINT_INTERVAL = 5
OFF_FOR_NOW = "Online play is off until the database answers (%s)."

logger = logging.getLogger(__name__)


def migrate() -> None:
    """Wait for the first try. Raises ImproperlyConfigured if another would not help."""
    first_try: Future[None] = Future()
    Thread(target=_look_after, args=[first_try], daemon=True).start()
    is_file, database = connection.vendor == "sqlite", settings.DATABASES["default"]
    try:
        first_try.result(None if is_file else LONGEST_START)
    except TimeoutError:
        logger.warning(OFF_FOR_NOW, f"it has taken over {LONGEST_START} s")
    except DatabaseError as error:
        if is_file and "database is locked" not in str(error):
            raise ImproperlyConfigured(
                f"Cannot use {database['NAME']} ({_cause(error)}). Let this user write to it, "
                "restore it from a backup, or move it away to start afresh."
            ) from error
        if is_refusal(error, database):
            raise ImproperlyConfigured(
                f"DATABASE_URL was refused ({_cause(error)}). "
                "Check it, and that its user owns the database."
            ) from error
        logger.warning(OFF_FOR_NOW, _cause(error))


def _look_after(first_try: Future[None]) -> None:
    try:
        _migrate()
    except Exception as error:
        first_try.set_exception(error)
        while not _later(1, _migrate):
            pass
    else:
        first_try.set_result(None)
    if connection.vendor == "sqlite":
        Thread(target=_every, args=[CHECKPOINT_INTERVAL, checkpoint], daemon=True).start()
    _every(SWEEP_INTERVAL, _sweep)


def _every(seconds: float, chore: Callable[[], None]) -> None:
    while True:
        _later(seconds, chore)


def _later(seconds: float, chore: Callable[[], None]) -> bool:
    """Whether it worked."""
    time.sleep(seconds)
    try:
        chore()
    except DatabaseError as error:
        logger.warning("Online play is off (%s).", _cause(error))
        return False
    return True


def _migrate() -> None:
    with closing(connection), _taking_turns():
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
    _sweep()  # which also shows that we may write


def _sweep() -> None:
    from games.online.models import delete_expired  # not before Django is set up

    with closing(connection):
        delete_expired()


def checkpoint() -> None:
    """Copy SQLite's log into its file, while a transaction keeps all other writers waiting.

    Before 3.51.3, a checkpoint that races a commit can lose it: sqlite.org/wal.html#walresetbug
    """
    with closing(connection), closing(connection.copy()) as second, transaction.atomic():
        second.cursor().execute("PRAGMA wal_checkpoint(PASSIVE)")


@contextmanager
def _taking_turns() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with data_folder.locked(settings.DATA_DIR):
            yield
        return
    # This lock ends with the transaction. Behind PgBouncer, a session's would outlive this node.
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(%s)", [MIGRATION_LOCK])
        yield


def _cause(error: DatabaseError) -> str:
    return str(error).partition("\n")[0]
