import logging
import re


class Formatter(logging.Formatter):
    """Leaves room codes out: whoever knows one can watch, or take a free seat."""

    def format(self, record: logging.LogRecord) -> str:
        return re.sub(r"/g/[^/\s]+", "/g/…", super().format(record))
