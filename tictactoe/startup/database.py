"""Getting the database ready at start: waiting for it, checking it and migrating it."""

import logging
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from threading import Thread

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import Error as DatabaseError
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from tictactoe.config import folders

MIGRATION_LOCK = 747475  # any number that nothing else in the database locks

FIRST_MIGRATION = ("online", "0001_initial")  # every release has applied it
RETIRED = {("assessments", "0001_initial")}  # in databases and backups from before version 6
logger = logging.getLogger(__name__)


def prepare_database() -> None:
    """Migrate it and start the periodic tasks. Raises ImproperlyConfigured if it cannot be used."""
    from tictactoe.startup import tasks  # not before Django is set up, as it imports models

    if connection.vendor == "sqlite":
        _prepare_sqlite(write=tasks.sweep)
    else:
        _prepare_postgresql()
    tasks.start()


def _prepare_sqlite(write: Callable[[], None]) -> None:
    """Migrate it, and then `write`, to find out now if this user may not."""
    deadline = time.monotonic() + settings.DATABASE_WAIT_SECONDS
    while True:
        try:
            with closing(connection), folders.locked(settings.DATA_DIR):
                _migrate()
            with closing(connection):
                return write()
        except DatabaseError as error:
            is_locked = "database is locked" in str(error)
            if is_locked and time.monotonic() < deadline:
                logger.warning("Waiting for the database (%s).", first_line(error))
                continue
            remedy = (
                "Stop the program that is writing to it."
                if is_locked
                else (
                    "Let this user write to it, restore it from a backup with tictactoe restore, "
                    "or move it away to start afresh."
                )
            )
            name = connection.settings_dict["NAME"]
            raise ImproperlyConfigured(
                f"Cannot use {name} ({first_line(error)}). {remedy}"
            ) from error


def _prepare_postgresql() -> None:
    try:
        _wait_for_postgresql()
        with closing(connection), _migration_lock():
            _require_utf8()
            _migrate()
    except (DatabaseError, TimeoutError) as error:
        raise ImproperlyConfigured(
            f"Cannot use the database of DATABASE_URL ({first_line(error)}). "
            "Check the setting, that the server runs, and that the user owns the database."
        ) from error
    finally:
        connection.close_pool()  # type: ignore[attr-defined]  # a server may fork next


def _wait_for_postgresql() -> None:
    """Wait until it answers. The query is in a thread, as a silent server would keep it waiting."""
    failures: list[Exception] = [TimeoutError("it does not answer")]

    def ask_until_it_answers() -> None:
        import psycopg  # optional, so not imported at the top

        while True:
            try:
                # Connect directly, as the pool would hide the reason for a failure.
                direct = psycopg.connect(**connection.get_connection_params())
                with closing(direct):
                    direct.execute("SELECT 1")
                return
            except psycopg.Error as error:
                logger.warning("Waiting for the database (%s).", first_line(error))
                failures.append(TimeoutError(error))
                time.sleep(0.5)

    asking = Thread(target=ask_until_it_answers, daemon=True)
    asking.start()
    asking.join(settings.DATABASE_WAIT_SECONDS)
    if asking.is_alive():
        raise failures[-1]


def _require_utf8() -> None:
    encoding = connection.connection.info.parameter_status("server_encoding")
    if encoding != "UTF8":
        raise ImproperlyConfigured(
            f"Cannot use the database of DATABASE_URL, as its encoding is {encoding} and players' "
            "names need UTF-8. Make one with: createdb --encoding=UTF8 --template=template0. "
            "To keep your players, restore a backup into it."
        )


@contextmanager
def _migration_lock() -> Iterator[None]:
    """Let one node migrate at a time. A session's lock would outlive us in PgBouncer."""
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(%s)", [MIGRATION_LOCK])
        wait = f"{settings.DATABASE_WAIT_SECONDS}s"  # for a table that someone else has locked
        cursor.execute("SELECT set_config('lock_timeout', %s, true)", [wait])
        # All migrations share this transaction, and a table with deferred checks cannot be altered.
        cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
        yield


def _migrate() -> None:
    if unknown := unknown_migration(MigrationRecorder(connection).applied_migrations()):
        raise ImproperlyConfigured(
            f"Cannot use the database, as a newer version has migrated it ({unknown}). "
            "Install that version again, or restore a backup from before the upgrade."
        )
    call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


def first_line(error: Exception) -> str:
    return str(error).partition("\n")[0]


def unknown_migration(applied: Iterable[tuple[str, str]]) -> str:
    """The name of an applied migration that only a newer version can have, or ""."""
    unknown = set(applied) - RETIRED - MigrationLoader(None).disk_migrations.keys()
    return ".".join(min(unknown)) if unknown else ""
