"""The `tictactoe` command."""

import argparse
import os
import signal
import sys
import threading
import webbrowser
from argparse import SUPPRESS
from collections.abc import Callable, Iterator
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from tictactoe import __version__, backups
from tictactoe.config import environment
from tictactoe.server import sockets, workers
from tictactoe.startup import prepare

DATA_DIR_HELP = "where the data are kept (default: your user data folder)"


def main() -> None:
    options = _parser().parse_args()
    if options.data_dir:
        os.environ["TICTACTOE_DATA_DIR"] = options.data_dir
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # stop as Ctrl-C does
    if options.command:
        _run(options.run, options.file)
    else:
        _serve(options)


def _run(command: Callable[[Path], str], file: Path) -> None:
    if environment.text("DATABASE_URL"):
        sys.exit(
            "tictactoe: DATABASE_URL is set, and this command is for SQLite. "
            "For PostgreSQL, see 'Backup and restore' in docs/deployment.md."
        )
    try:
        print(command(file))
    except (backups.BackupError, ImproperlyConfigured, OSError) as error:
        sys.exit(f"tictactoe: {error}")
    except KeyboardInterrupt:
        sys.exit("tictactoe: Stopped before it was done.")


def _serve(options: argparse.Namespace) -> None:
    own = sockets.addresses(options.host)
    os.environ["TICTACTOE_ADDRESSES"] = " ".join(own)
    try:
        listener = sockets.listen(
            options.host, _default_port() if options.port is None else options.port
        )
        prepare()
        hosts = ["127.0.0.1", *own] if options.host in sockets.EVERYWHERE else own
        url, *shared = [f"http://{host}:{listener.getsockname()[1]}" for host in hosts]
        print("\n".join(_greeting(url, shared)), flush=True)
        if not options.no_browser and _at_a_desktop():
            # Cookies belong to an address, so it is the same one with any --host. But under https,
            # forms work only at the public one.
            home = settings.PUBLIC_URL if settings.SESSION_COOKIE_SECURE else url
            _open_browser(f"{home}{settings.PUBLIC_PATH}/")
        workers.serve(listener, options.workers)
    except (ImproperlyConfigured, OSError) as error:
        sys.exit(f"tictactoe: {error}")
    except KeyboardInterrupt:
        pass
    workers.exit_soon()


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="tictactoe", description="Serve Tic-Tac-Toe.")
    add = parser.add_argument
    add("--host", default="127.0.0.1", help="0.0.0.0 lets your network in (default: %(default)s)")
    add("--port", type=_port, metavar="N", help="0 picks a free one (default: PORT, or 8000)")
    add("--workers", type=_count, default=1, metavar="N", help="server processes (default: 1)")
    add("--data-dir", metavar="DIR", help=DATA_DIR_HELP)
    add("--no-browser", action="store_true", help="do not open a browser")
    add("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(dest="command", title="instead of serving")
    for run, purpose in [
        (backups.backup, "copy the database to a new FILE, also while people play"),
        (backups.restore, "replace the database of a stopped site with FILE"),
    ]:
        command = commands.add_parser(run.__name__, help=purpose, description=purpose)
        command.add_argument("file", type=Path, metavar="FILE")
        # Without a default, or it would undo a --data-dir that stands before the command.
        command.add_argument("--data-dir", metavar="DIR", default=SUPPRESS, help=DATA_DIR_HELP)
        command.set_defaults(run=run)
    return parser


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError("must be a number from 0 to 65535")
    return int(text)


def _default_port() -> int:
    try:
        return _port(environment.text("PORT") or "8000")
    except argparse.ArgumentTypeError as error:
        raise environment.BadSettingError("PORT", f"{error}.") from None


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("must be a number from 1 up")
    if int(text) > 1 and sys.platform == "win32":  # each would hold only 512 connections
        raise argparse.ArgumentTypeError("must be 1 on Windows")
    return int(text)


def _greeting(url: str, shared: list[str]) -> Iterator[str]:
    if settings.PUBLIC_URL:
        public = f"{settings.PUBLIC_URL}{settings.PUBLIC_PATH}/"
        yield f"Tic-Tac-Toe is at {public} and listens on {url}/ (Ctrl-C stops it)"
    else:
        yield f"Tic-Tac-Toe is at {url}/ (Ctrl-C stops it)"
        yield from (f"Friends on your network can open {address}/" for address in shared)
    if environment.text("DATABASE_URL"):
        database = settings.DATABASES["default"]
        where = database["HOST"] or "this machine"
        yield f"Games are kept in the PostgreSQL database {database['NAME']} on {where}."
    if environment.text("DATABASE_URL") and not environment.text("TICTACTOE_SECRET_KEY"):
        yield "If this is one of several nodes, give them all one TICTACTOE_SECRET_KEY."


def _at_a_desktop() -> bool:
    has_screen = sys.platform in ("darwin", "win32") or any(
        os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY")
    )
    return has_screen and sys.stdout.isatty() and "SSH_CONNECTION" not in os.environ


def _open_browser(url: str) -> None:
    threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
