"""Running uvicorn, and stopping it promptly and quietly."""

import logging
import os
import signal
import socket
import sys
import threading
import time
from multiprocessing import parent_process, resource_tracker
from multiprocessing.process import BaseProcess

import uvicorn
from django.conf import settings
from uvicorn.supervisors import Multiprocess

from tictactoe.server import capacity


def serve(listener: socket.socket, workers: int) -> None:
    if capacity.most_waiting() < settings.MAX_WAITING:
        logging.getLogger(__name__).warning(capacity.explanation())
    config = Config(
        "tictactoe.asgi:application",
        workers=workers,
        http="tictactoe.server.request_limits:LimitedProtocol",
        ws="none",
        log_config=None,
        access_log=False,
        proxy_headers=False,
        server_header=False,
        timeout_keep_alive=120,  # a platform's router reuses a connection for 90 s
        timeout_graceful_shutdown=1,
    )
    if workers > 1:
        hangup = getattr(signal, "SIGHUP", None)
        under_nohup = hangup and signal.getsignal(hangup) is signal.SIG_IGN
        supervisor = Workers(config, sockets=[listener])
        if hangup and under_nohup:
            signal.signal(hangup, signal.SIG_IGN)
        supervisor.run()
    else:
        uvicorn.Server(config).run(sockets=[listener])


def exit_soon() -> None:
    """Python waits for its threads at exit, and one may be stuck on the database for good."""
    timer = threading.Timer(0.3, os._exit, [0])
    timer.daemon = True
    timer.start()


class Config(uvicorn.Config):
    def load(self) -> None:
        """Each worker calls this. None outlives its parent, however that ends."""
        if parent := parent_process():
            threading.Thread(target=_stop_after, args=[parent], daemon=True).start()
        super().load()


def _stop_after(parent: BaseProcess) -> None:
    parent.join()
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(1)
    exit_soon()


class Workers(Multiprocess):
    def handle_hup(self) -> None:
        """The terminal has closed. uvicorn would take that for a wish to restart."""
        self.should_exit.set()

    def init_processes(self) -> None:
        """Leave Ctrl-C to this process: a worker that is still loading would print a traceback."""
        if sys.platform == "win32":
            super().init_processes()
            return
        resource_tracker.ensure_running()  # now, because starting it unblocks the signal
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        super().init_processes()
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])

    def join_all(self) -> None:
        """A worker heeds no signal while it starts, and its start may hang on the database."""
        deadline = time.monotonic() + 1.3
        for worker in self.processes:
            worker.process.join(max(0, deadline - time.monotonic()))
            worker.kill()
        super().join_all()
