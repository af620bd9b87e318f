"""Finding what a typed code opens, within the limit on wrong codes."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import timedelta
from typing import Protocol, TypeVar

from django.conf import settings
from django.http import HttpResponse
from django.utils.module_loading import import_string

from games.online import codes
from games.players import limits
from games.players.saving import PlayerRequest
from games.web.responses import see_other, set_cookie

KEY_COOKIE_AGE = timedelta(minutes=15)


class Target(Protocol):
    def belongs_to(self, player_id: str) -> bool: ...
    def get_absolute_url(self) -> str: ...


Found = TypeVar("Found", bound=Target)


def look_up(
    request: PlayerRequest, readings: Iterable[str], *finders: Callable[[str], Found]
) -> tuple[str, Found] | None:
    """Each reading that all `finders` raise LookupError for counts as a wrong code.

    An address that has tried too many finds only what is the player's own.
    """
    for code in readings or [""]:
        for find in finders:
            with suppress(LookupError):
                found = find(code)
                if not found.belongs_to(request.session.player.id):
                    limits.WRONG_CODES.check(request)
                return code, found
        limits.WRONG_CODES.spend(request)
    return None


def follow_code(request: PlayerRequest, typed: str) -> HttpResponse | None:
    """Leads to the room, the link or the key, whichever field it was typed into."""
    readings = [*codes.readings(typed, codes.KEY_LENGTH), *codes.readings(typed)]
    finders = map(import_string, settings.CODE_FINDERS)
    if not (found := look_up(request, readings[: codes.MOST_READINGS], *finders)):
        return None
    code, target = found
    response = see_other(target.get_absolute_url())
    if len(code) == codes.KEY_LENGTH:  # in an address, a shared computer would remember it
        set_cookie(response, settings.KEY_COOKIE_NAME, code, KEY_COOKIE_AGE)
    return response
