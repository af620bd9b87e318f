"""A formatter and filters that keep the log short, and free of secrets."""

import logging
import re

from games.web.error_pages import is_outage

QUIET_SECONDS = 60


class Formatter(logging.Formatter):
    """Leaves codes out: whoever knows one can watch a room, take a seat or link a device."""

    def format(self, record: logging.LogRecord) -> str:
        return re.sub(r"/(g|group|move|key)/[^/\s]+", r"/\1/…", super().format(record))


class WithoutRepeats(logging.Filter):
    """Lets each line through once a minute, as an outage fails every poll. Tracebacks all pass."""

    def __init__(self) -> None:
        super().__init__()
        self._said_at: dict[tuple[str, str, int], float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if record.exc_info:
            return True
        source = (record.name, record.pathname, record.lineno)
        if abs(record.created - self._said_at.get(source, 0)) < QUIET_SECONDS:
            return False
        self._said_at[source] = record.created
        return True


class OutageInOneLine(logging.Filter):
    """Drops the traceback of a database that has failed, which is no fault of the code."""

    def filter(self, record: logging.LogRecord) -> bool:
        if record.exc_info and is_outage(error := record.exc_info[1]):
            record.msg, record.args = "The database failed (%s).", (str(error).partition("\n")[0],)
            record.exc_info = None
        return True


class HostRemedy(logging.Filter):
    """Replaces Django's advice for an unknown host, which names a setting hosts never touch."""

    def filter(self, record: logging.LogRecord) -> bool:
        record.msg = "Refused the address %.100r. If it is yours, set TICTACTOE_PUBLIC_URL to it."
        record.args = (record.request.META.get("HTTP_HOST", ""),)  # type: ignore[attr-defined]
        record.exc_info = None
        return True
