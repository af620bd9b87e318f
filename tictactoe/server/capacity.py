"""How many waiting players a worker can hold. Each takes a connection, and so an open file."""

import sys
from contextlib import suppress
from functools import cache

from django.conf import settings


@cache
def open_files() -> int:
    """The limit, once it has been raised as far as allowed: a common default is 256 or 1,024."""
    if sys.platform == "win32":
        return 20_000  # it has no such limit
    import resource

    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (10_240, 20_000, most):  # macOS grants less than it says
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), most))
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]


def most_waiting() -> int:
    return min(int(settings.MAX_WAITING), open_files() * 2 // 3)  # the rest is for moves and pages


def explanation() -> str:
    if most_waiting() < settings.MAX_WAITING:
        cause = f"the open-file limit is {open_files()}; raise it with ulimit -n or LimitNOFILE"
    else:
        cause = "TICTACTOE_MAX_WAITING says so"
    return f"A worker holds {most_waiting()} waiting players, as {cause}. Others see moves late."
