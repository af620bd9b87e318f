"""Who someone is, online: a random token in a cookie of its own.

The database holds only the token's digest, so a copy of it seats nobody, and the secret key
plays no part, so changing it unseats nobody.
"""

import hashlib
import re
import secrets

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from games.web.responses import set_lasting_cookie

COOKIE_NAME: str = settings.SEAT_COOKIE_NAME


def token_of(request: HttpRequest) -> str | None:
    token = request.COOKIES.get(COOKIE_NAME, "")
    return token if re.fullmatch("[0-9a-f]{32}", token) else None


def new_token() -> str:
    return secrets.token_hex(16)


def seat_for(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()[:32]


def seat_of(request: HttpRequest) -> str:
    """Without a cookie, one that is in no room."""
    return seat_for(token_of(request) or new_token())


def remember(response: HttpResponse, token: str) -> None:
    set_lasting_cookie(response, COOKIE_NAME, token)
