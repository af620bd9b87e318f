"""Settings that hosts give in the environment. A bad one is named, with its remedy."""

import os
import re
from importlib.util import find_spec
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

MIN_KEY_LENGTH = 32

SQLITE_OPTIONS = {
    # With the defaults, simultaneous moves fail with "database is locked".
    # startup/tasks.py makes the checkpoints, and says why.
    "init_command": "PRAGMA journal_mode=WAL; PRAGMA wal_autocheckpoint=0",
    "transaction_mode": "IMMEDIATE",
    "timeout": 6,  # seconds; under the server's deadline, so that its threads come free
}
# Notice within seconds that the database has gone, even if no packet says so.
POSTGRESQL_OPTIONS = {
    "connect_timeout": 2,
    "keepalives_idle": 5,
    "keepalives_interval": 1,
    "tcp_user_timeout": 5000,
    # Without reconnect_timeout, tries would be minutes apart by the time that the server is back.
    "pool": {"min_size": 1, "max_size": 8, "max_idle": 60, "timeout": 5, "reconnect_timeout": 2},
}


class BadSettingError(ImproperlyConfigured):
    """Names a setting and its remedy. It never quotes the value, which may be a secret."""

    def __init__(self, name: str, remedy: str) -> None:
        super().__init__(f"{name} {remedy}")


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def number(name: str, default: int) -> int:
    """A whole number from 1 up, or from 0 if that is the default."""
    value, least = text(name) or str(default), min(default, 1)
    if not re.fullmatch("[0-9]{1,9}", value) or int(value) < least:
        raise BadSettingError(name, f"must be a whole number from {least} up, such as {default}.")
    return int(value)


def origin(name: str) -> str:
    """An address as browsers send it in the Origin header, or "" if the setting is not given."""
    example = "an address such as https://play.example.org or https://example.org/play"
    return text(name) and _origin(name, text(name), example)


def origins(name: str) -> list[str]:
    example = "addresses with commas, such as https://push.example.org"
    return [_origin(name, word, example) for word in words(name)]


def _origin(name: str, address: str, example: str) -> str:
    try:
        url = urlsplit(address)
        host, port = (url.hostname or "").encode("idna").decode(), url.port
        is_bare = re.fullmatch(r"(/[\w~-][\w.~-]*)*/?", url.path, re.ASCII) and not (
            url.query or url.fragment or "@" in url.netloc
        )
        if url.scheme in ("http", "https") and re.fullmatch("[a-z0-9.:-]+", host) and is_bare:
            is_default = port in (None, 443 if url.scheme == "https" else 80)
            host = f"[{host}]" if ":" in host else host
            return f"{url.scheme}://{host}" + ("" if is_default else f":{port}")
    except ValueError:
        pass
    raise BadSettingError(name, f"must be {example}.")


def path(name: str) -> str:
    """The path of an address, with no slash at its end."""
    return urlsplit(text(name)).path.rstrip("/") if origin(name) else ""


def link(name: str) -> str:
    if not re.fullmatch(r"(https?://[^\s/]\S*|/\S*)?", text(name)):
        raise BadSettingError(name, "must be a link, such as https://example.org/legal.")
    return text(name)


def secret_key(name: str) -> str:
    if len(words(name)) > 1 or "," in text(name):
        raise BadSettingError(name, "must be one key, with no spaces or commas.")
    return "".join(secret_keys(name))


def secret_keys(name: str) -> list[str]:
    if any(len(key) < MIN_KEY_LENGTH or len(set(key)) < 5 for key in words(name)):
        raise BadSettingError(
            name, f"needs {MIN_KEY_LENGTH} or more random characters. Try: openssl rand -hex 32"
        )
    return words(name)


def networks(name: str) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(word) for word in words(name)]
    except ValueError:
        remedy = "must list addresses or networks, such as 127.0.0.1,10.0.0.0/24."
        raise BadSettingError(name, remedy) from None


def database(name: str, sqlite_file: Path) -> dict[str, Any]:
    if not text(name):
        engine = "django.db.backends.sqlite3"
        return {
            "ENGINE": engine,
            "NAME": sqlite_file,
            "OPTIONS": SQLITE_OPTIONS,
            "CONN_MAX_AGE": None,
        }
    try:
        config = dj_database_url.parse(text(name))
    except ValueError:
        config = {}
    if config.get("ENGINE") != "django.db.backends.postgresql" or not config.get("NAME"):
        raise BadSettingError(
            name,
            "must look like postgresql://user:password@host/database, with special characters "
            "percent-encoded. Leave it unset to use SQLite.",
        )
    if not find_spec("psycopg_pool"):
        raise BadSettingError(name, 'needs the PostgreSQL extra: pip install ".[postgresql]"')
    options = POSTGRESQL_OPTIONS | config.get("OPTIONS", {})
    return {
        **config,
        "OPTIONS": options,
        "CONN_HEALTH_CHECKS": True,
        "DISABLE_SERVER_SIDE_CURSORS": True,  # PgBouncer would lose one between statements
    }
