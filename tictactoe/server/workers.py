"""Running uvicorn in one process or in several, and stopping it promptly and quietly."""

import logging
import os
import signal
import socket
import threading
import time
from multiprocessing import get_context, parent_process, resource_tracker
from multiprocessing.process import BaseProcess

import uvicorn
from django.conf import settings

from tictactoe.server import sockets


def serve(listener: socket.socket, count: int) -> None:
    """Serve until KeyboardInterrupt. A worker that dies is replaced."""
    if sockets.max_waiting() < settings.MAX_WAITING:
        logging.getLogger(__name__).warning(sockets.capacity_warning())
    if count == 1:
        return _run(listener)
    workers: list[BaseProcess] = []
    resource_tracker.ensure_running()  # now, because starting it unblocks SIGINT
    try:
        while True:
            workers = [worker for worker in workers if worker.is_alive()]
            # They inherit this, or Ctrl-C would make one that is still loading print a traceback.
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            while len(workers) < count:
                workers.append(get_context("spawn").Process(target=_run, args=[listener]))
                workers[-1].start()
            signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
            time.sleep(0.5)
    finally:
        deadline = time.monotonic() + 3
        for worker in workers:
            worker.terminate()
        for worker in workers:
            worker.join(max(0, deadline - time.monotonic()))
            worker.kill()


def exit_soon() -> None:
    """Force the exit shortly. Python waits for its threads, and one may be stuck for good."""
    timer = threading.Timer(0.3, os._exit, [0])
    timer.daemon = True
    timer.start()


def _run(listener: socket.socket) -> None:
    if parent := parent_process():
        threading.Thread(target=_stop_after, args=[parent], daemon=True).start()
    from tictactoe.server import guard  # not before now, as it loads the site

    config = uvicorn.Config(
        guard.guarded,
        http=guard.Guard,
        ws="none",
        log_config=None,
        access_log=False,
        proxy_headers=False,
        server_header=False,
        h11_max_incomplete_event_size=guard.MAX_HEAD_BYTES,
        timeout_keep_alive=guard.IDLE_SECONDS,
        timeout_graceful_shutdown=1,
    )
    uvicorn.Server(config).run(sockets=[listener])


def _stop_after(parent: BaseProcess) -> None:
    """Stop this worker when its parent ends, however that happens."""
    parent.join()
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(1)
    exit_soon()
