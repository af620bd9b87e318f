"""`tictactoe backup` and `tictactoe restore`, for the SQLite database.

Both are run by root as a rule, so neither leaves a file in the data folder that is root's.
"""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

import django
from django.core.files import locks

from tictactoe.config import folders
from tictactoe.config.folders import DATABASE, SERVING_LOCK
from tictactoe.startup.database import FIRST_MIGRATION, unknown_migration

# A log belongs to its file: without it commits are lost, and beside another it does harm.
SUFFIXES = ("", "-wal", "-journal", "-shm")


class BackupError(Exception):
    """Its message is the cause, and the remedy if there is one."""


def backup(target: Path) -> str:
    source = folders.data_folder() / DATABASE
    if not source.is_file():
        raise BackupError(
            f"There is no database in {source.parent}. Name your folder with --data-dir."
        )
    with _explained(f"Cannot back up {source} to {target}"):
        target.touch(mode=0o600, exist_ok=False)
        try:
            # One read transaction, so unlike SQLite's backup API it does not restart at each write.
            with closing(sqlite3.connect(f"{source.as_uri()}?mode=ro", uri=True)) as database:
                database.execute("VACUUM INTO ?", [target.absolute().as_uri()])
            _verify(target)
        except BaseException:
            target.unlink()
            raise
    return f"Backed up {source} to {target}."


def restore(source: Path) -> str:
    folder = folders.open_data_folder()
    with ExitStack() as stack:
        with _explained(f"Cannot restore {source}, so nothing was changed"):
            stack.enter_context(_require_stopped(folder))
            staging = stack.enter_context(TemporaryDirectory(prefix="restoring-", dir=folder))
            copy = _verified_copy(source, Path(staging))
            _chown_like(copy, folder)
        with _explained(f"Cannot finish restoring {source}, so try again before you start"):
            aside = _move_aside(folder)
            copy.rename(folder / DATABASE)
    old = (
        f"The old database is now {aside / DATABASE}. Delete that folder once all is well."
        if aside
        else "That folder had no database. If the site uses another, name it with --data-dir."
    )
    return f"Restored {source} to {folder / DATABASE}.\n{old}"


def _verified_copy(source: Path, staging: Path) -> Path:
    copy = staging / DATABASE
    shutil.copyfile(source, copy)
    with suppress(FileNotFoundError):  # a database that was moved aside has its log
        shutil.copyfile(f"{source}-wal", f"{copy}-wal")
    applied = _verify(copy)
    os.environ["TICTACTOE_DATA_DIR"] = str(staging)  # where the settings may make their files
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tictactoe.settings")
    django.setup()
    if unknown := unknown_migration(applied):
        raise BackupError(f"It is from a newer version ({unknown}). Restore it with that one.")
    return copy


@contextmanager
def _explained(failure: str) -> Iterator[None]:
    try:
        yield
    except BackupError as error:
        raise BackupError(f"{failure}. {error}") from None
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise BackupError(f"{failure}. {cause[:1].upper()}{cause[1:]}.") from None


def _verify(file: Path) -> list[tuple[str, str]]:
    """Check that a file is a whole database of this site, flush it, and return its migrations."""
    if not (size := file.stat().st_size):
        raise BackupError("It is empty.")
    with closing(sqlite3.connect(file)) as database:
        try:
            database.execute("PRAGMA journal_mode=DELETE")  # takes in the log, if there is one
            [(page_size,)] = database.execute("PRAGMA page_size")
            # SQLite takes the missing end of the last page for zeros.
            is_whole = not size % page_size
            is_whole &= database.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_CORRUPT:
                raise
            is_whole = False
        if not is_whole:
            raise BackupError("It is cut short or damaged.")
        has_migrations = database.execute("PRAGMA table_info(django_migrations)").fetchall()
        rows = database.execute("SELECT app, name FROM django_migrations") if has_migrations else []
        applied = list(rows)
    if FIRST_MIGRATION not in applied:
        raise BackupError("It is not a database of Tic-Tac-Toe.")
    with file.open("r+b") as written:
        os.fsync(written)
    return applied


@contextmanager
def _require_stopped(folder: Path) -> Iterator[None]:
    """Hold the lock that a running site holds. One that starts meanwhile waits."""
    with (folder / SERVING_LOCK).open("ab") as lock:
        _chown_like(folder / SERVING_LOCK, folder)
        if not locks.lock(lock, locks.LOCK_EX | locks.LOCK_NB):
            raise BackupError("The site is running. Stop it first.")
        yield


def _move_aside(folder: Path) -> Path | None:
    old = [file for suffix in SUFFIXES if (file := folder / f"{DATABASE}{suffix}").exists()]
    if not old:
        return None
    aside = Path(mkdtemp(prefix=f"replaced-{datetime.now(UTC):%Y-%m-%d-%H%M%S}-", dir=folder))
    _chown_like(aside, folder, mode=0o700)
    for file in old:
        file.rename(aside / file.name)
    return aside


def _chown_like(path: Path, folder: Path, mode: int = 0o600) -> None:
    """Give a file to the data folder's owner, and to nobody else."""
    path.chmod(mode)
    if path.stat().st_uid != (owner := folder.stat()).st_uid:
        os.chown(path, owner.st_uid, owner.st_gid)
