"""The `tictactoe` command."""

import argparse
import os
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import suppress
from importlib.metadata import version

import uvicorn
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from uvicorn.supervisors import Multiprocess

from tictactoe import environment, network
from tictactoe.startup import prepare


def main() -> None:
    options = _parser().parse_args()
    if options.data_dir:
        os.environ["TICTACTOE_DATA_DIR"] = options.data_dir
    addresses = network.addresses(options.host)
    os.environ["TICTACTOE_ADDRESSES"] = " ".join(addresses)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # stop as Ctrl-C does
    with suppress(KeyboardInterrupt):
        try:
            listener = network.listen(options.host, options.port)
            prepare()
        except (ImproperlyConfigured, OSError) as error:
            sys.exit(f"tictactoe: {error}")
        hosts = ["127.0.0.1", *addresses] if options.host in network.EVERYWHERE else addresses
        url, *shared = [f"http://{host}:{listener.getsockname()[1]}/" for host in hosts]
        print("\n".join(_greeting(url, shared)), flush=True)
        if not options.no_browser and _at_a_desktop():
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        _serve(listener, options.workers)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="tictactoe", description="Serve Tic-Tac-Toe.")
    add = parser.add_argument
    add("--host", default="127.0.0.1", help="0.0.0.0 lets your network in (default: %(default)s)")
    add("--port", type=_port, default=8000, metavar="N", help="0 picks a free one (default: 8000)")
    add("--workers", type=_count, default=1, metavar="N", help="server processes (default: 1)")
    add("--data-dir", metavar="DIR", help="where to keep data (default: your user data folder)")
    add("--no-browser", action="store_true", help="do not open a browser")
    add("--version", action="version", version=f"%(prog)s {version('tictactoe')}")
    return parser


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError("must be a number from 0 to 65535")
    return int(text)


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("must be a number from 1 up")
    return int(text)


def _greeting(url: str, shared: list[str]) -> Iterator[str]:
    yield f"Tic-Tac-Toe is at {url} (Ctrl-C stops it)"
    if settings.PUBLIC_URL:
        yield f"Its public address is {settings.PUBLIC_URL}/"
    else:
        yield from (f"Friends on your network can open {address}" for address in shared)
    if environment.text("DATABASE_URL") and not environment.text("TICTACTOE_SECRET_KEY"):
        yield "If this is one of several nodes, give them all one TICTACTOE_SECRET_KEY."


def _at_a_desktop() -> bool:
    has_screen = sys.platform in ("darwin", "win32") or any(
        os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY")
    )
    return has_screen and sys.stdout.isatty() and "SSH_CONNECTION" not in os.environ


def _allow_many_connections() -> None:
    """Each waiting player holds a connection, and a common default allows only 256 or 1,024."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = 10_000 if most == resource.RLIM_INFINITY else most
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), most))


def _serve(listener: socket.socket, workers: int) -> None:
    _allow_many_connections()
    config = uvicorn.Config(
        "tictactoe.asgi:application",
        workers=workers,
        http="tictactoe.protocol:LimitedProtocol",
        ws="none",
        log_config=None,
        access_log=False,
        proxy_headers=False,
        server_header=False,
        timeout_keep_alive=30,  # outlasts thinking about a move
        timeout_graceful_shutdown=1,
    )
    if workers > 1:
        Multiprocess(config, sockets=[listener]).run()
    else:
        uvicorn.Server(config).run(sockets=[listener])
