"""Finding what a typed code opens, within the limit on wrong codes."""

from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from typing import Protocol, TypeVar
from urllib.parse import quote

from django.conf import settings
from django.http import HttpResponse
from django.urls import reverse
from django.utils.module_loading import import_string

from games.online import codes
from games.players import limits
from games.players.saving import PlayerRequest
from games.web.http import see_other, set_cookie

KEY_COOKIE_AGE = timedelta(minutes=5)


class Target(Protocol):
    def belongs_to(self, player_id: str) -> bool: ...
    def get_absolute_url(self) -> str: ...


Found = TypeVar("Found", bound=Target)


def look_up(
    request: PlayerRequest, readings: list[str], *finders: Callable[[str], Found]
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
    """Leads to the room, the group, the link or the key, whichever field it was typed into."""
    readings = [*codes.readings(typed, codes.KEY_LENGTH), *codes.readings(typed)]
    finders = map(import_string, settings.CODE_FINDERS)
    if found := look_up(request, readings[: codes.MOST_READINGS], *finders):
        code, target = found
        url = target.get_absolute_url()
        return with_key(url, code) if len(code) == codes.KEY_LENGTH else see_other(url)
    if codes.resembles_a_key(typed):  # nearly right, so Back must not post it again either
        return with_key(reverse("wrong_key"), typed)
    return None


def with_key(url: str, typed: str) -> HttpResponse:
    """A cookie takes it to the next page, as a shared computer would remember an address."""
    response = see_other(url)
    set_cookie(response, settings.KEY_COOKIE_NAME, quote(typed[:100]), KEY_COOKIE_AGE)
    return response
