"""Where the project's own files are, and the one folder that the server writes to."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from django.core.files import locks
from platformdirs import user_data_path

from tictactoe.config.environment import MIN_KEY_LENGTH, text

PACKAGE_DIR = Path(__file__).resolve().parent.parent

# A wheel carries templates/ and locale/ inside the package; a checkout has them beside it.
IS_CHECKOUT = not (PACKAGE_DIR / "templates").is_dir()
BASE_DIR = PACKAGE_DIR.parent if IS_CHECKOUT else PACKAGE_DIR
LOCALE_DIR = BASE_DIR / "locale"


DATABASE = "rooms.sqlite3"
SERVING_LOCK = "collected-static.lock"  # each running server holds a share of it


def data_folder() -> Path:
    chosen = os.environ.get("TICTACTOE_DATA_DIR")
    return Path(chosen or user_data_path("tictactoe", appauthor=False)).expanduser().absolute()


def open_data_folder() -> Path:
    """The data folder, made if need be and known to be writable."""
    try:
        folder = data_folder()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except (OSError, RuntimeError) as error:  # the second, for a user who has no home
        if not text("TICTACTOE_DATA_DIR") and text("DATABASE_URL") and text("TICTACTOE_SECRET_KEY"):
            return Path(tempfile.mkdtemp(prefix="tictactoe-"))  # as nothing in it has to last
        raise ImproperlyConfigured(
            f"Cannot write to the data folder ({error}). "
            "Choose another with --data-dir or TICTACTOE_DATA_DIR."
        ) from error
    return folder


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Make processes that start together take turns."""
    with (folder / "lock").open("ab") as file:
        locks.lock(file, locks.LOCK_EX)
        yield


def secret_key(folder: Path) -> str:
    """The folder's key, made on first use and readable by its owner alone."""
    path = folder / "secret-key"
    with locked(folder):
        path.touch(mode=0o600)
        path.chmod(0o600)  # a copy from a backup may have been open to all
        if not path.read_text().strip():
            path.write_text(secrets.token_urlsafe(48))
        key = path.read_text().strip()
    if len(key) < MIN_KEY_LENGTH:
        raise ImproperlyConfigured(
            f"The key in {path} is too short. Restore the file, or delete it to get a new key."
        )
    return key
