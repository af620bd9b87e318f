"""Telling a PostgreSQL that refuses us from one that is only down or busy.

A failed login carries no error code, and its words are in the server's language. In doubt it
counts as busy, which costs nothing but a line in the log.
"""

import re
from collections.abc import Mapping
from typing import Any

from django.db import Error as DatabaseError
from django.db import NotSupportedError, ProgrammingError

# From the driver or from PgBouncer, which speak English.
REFUSED = "authentication failed|no password supplied|no such (user|database)|invalid .* value"
# The server quotes the user or the database when it refuses them, and when they have too many
# connections. These are its words for that, in each of its languages.
TOO_MANY = "too many|zu viele|demasiadas|trop de|troppe|för många|много|багато|ბევრი|多|초과"


def is_refusal(error: DatabaseError, database: Mapping[str, Any]) -> bool:
    if isinstance(error, ProgrammingError | NotSupportedError):  # no rights, or too old a server
        return True
    if isinstance(error.__context__, ProgrammingError):  # no right to create the first table
        return True
    from_server = str(error).partition(":  ")[2]  # what comes before quotes the host
    quoted = set(re.findall(r'["«»“]\s?(.+?)\s?["«»”]', from_server))
    if quoted & {database["USER"], database["NAME"]}:
        return not re.search(TOO_MANY, from_server)
    return bool(re.search(REFUSED, str(error)))
