"""A browser's token: a random number in a cookie. No secret key plays a part in it."""

import hashlib
import re
import secrets


def new() -> str:
    return secrets.token_hex(16)


def is_valid(token: str) -> bool:
    return bool(re.fullmatch("[0-9a-f]{32}", token))


def digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()[:32]
