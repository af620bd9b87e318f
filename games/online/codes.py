"""Codes for rooms, groups and links, and recovery keys: making them, and finding what one opens.

They are hard to guess, and easy to say and to type. Wrong ones are limited for each address.
"""

import re
import secrets
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from typing import Protocol, TypeVar
from urllib.parse import quote, unquote

from django.conf import settings
from django.core.exceptions import ObjectDoesNotExist
from django.http import HttpResponse
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.module_loading import import_string

from games.players import limits
from games.players.saving import PlayerRequest
from games.web.http import see_other, set_cookie
from games.web.links import normalize_characters

# No look-alikes (0 O, 1 I L, 2 Z, 5 S, 8 B, G, U V). Nine of these 22 make 40.1 bits.
ALPHABET = "34679ACDEFHJKMNPQRTWXY"
LENGTH = 9
KEY_LENGTH = 20  # 89.2 bits
GROUP_LENGTHS = {LENGTH: 3, KEY_LENGTH: 4}  # unequal, so that no part of a key looks like a code
MAX_CANDIDATES = 5


KEY_COOKIE_AGE = timedelta(minutes=5)


def generate(length: int = LENGTH) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def derive(seed: str) -> str:
    """A code that is the same for the same seed, and unguessable without the site's secret key."""
    number = int.from_bytes(salted_hmac(__name__, seed, algorithm="sha256").digest())
    base = len(ALPHABET)
    return "".join(ALPHABET[number // base**place % base] for place in range(LENGTH))


def grouped(code: str) -> str:
    """A code as people see it: ABC-DEF-HJK."""
    size = GROUP_LENGTHS[len(code)]
    return "-".join(code[start : start + size] for start in range(0, len(code), size))


def candidates(typed: str, length: int = LENGTH) -> list[str]:
    """The codes of this length that someone may have meant, the likeliest first.

    They type or paste it in any case, with any separators, as a link or in a sentence.
    """
    size = GROUP_LENGTHS[length]
    spaced = rf"((?:\W{{0,20}}[{ALPHABET}]){{{length}}})"
    in_groups = r"\W{0,3}".join([f"[{ALPHABET}]{{{size}}}"] * (length // size))
    among_words = rf"\b(?=({in_groups})\b)"  # a lookahead, as they may overlap

    # \w would take an underscore for a letter.
    as_typed = normalize_characters(unquote(typed)).replace("_", " ")
    text, in_capitals = as_typed.upper(), set(re.findall(among_words, as_typed))
    sure = re.search(rf"/(?:G|GROUP|MOVE|KEY)/{spaced}\b", text) or re.fullmatch(
        rf"{spaced}\W*", text
    )
    found = [sure[1]] if sure else re.findall(among_words, text)
    # Words such as CHARACTER or AND THE WAY pass for codes, but lack dashes, digits and capitals.
    found.sort(key=lambda each: (each.count("-"), _digits(each), each in in_capitals), reverse=True)
    return [re.sub(r"\W", "", each) for each in found[:MAX_CANDIDATES]]


def resembles_a_key(typed: str) -> bool:
    """Whether this is a key, perhaps with a character too many, too few or misread."""
    roughly = r"\W*(\w{17,23}|\w{3,5}(\W{1,3}\w{3,5}){4})\W*"
    return bool(candidates(typed, KEY_LENGTH) or re.fullmatch(roughly, typed[:100]))


def _digits(text: str) -> int:
    return sum(map(str.isdigit, text))


class HasCode(Protocol):
    def belongs_to(self, player_id: str) -> bool: ...
    def get_absolute_url(self) -> str: ...


Found = TypeVar("Found", bound=HasCode)


def look_up(
    request: PlayerRequest, candidates: list[str], *finders: Callable[[str], Found]
) -> tuple[str, Found] | None:
    """The first candidate that one of the `finders` finds, and what it has found.

    A candidate that none of them finds counts as a wrong code. An address that has tried
    too many finds only what is the player's own.
    """
    for code in candidates or [""]:
        for find in finders:
            with suppress(LookupError, ObjectDoesNotExist):
                found = find(code)
                if not found.belongs_to(request.session.player.id):
                    limits.WRONG_CODES.check(request)
                return code, found
        limits.WRONG_CODES.spend(request)
    return None


def redirect_to_code(request: PlayerRequest, typed: str) -> HttpResponse | None:
    """Redirect to the room, group, link or key, whichever field it was typed into."""
    meant = [*candidates(typed, KEY_LENGTH), *candidates(typed)]
    finders = map(import_string, settings.CODE_FINDERS)
    if found := look_up(request, meant[:MAX_CANDIDATES], *finders):
        code, target = found
        url = target.get_absolute_url()
        return redirect_with_key(url, code) if len(code) == KEY_LENGTH else see_other(url)
    # A key that is nearly right is a secret too, so it also leaves by a redirect.
    if resembles_a_key(typed):
        return redirect_with_key(reverse("wrong_key"), typed)
    return None


def redirect_with_key(url: str, typed: str) -> HttpResponse:
    """Redirect with the key in a cookie, as a shared computer would remember an address."""
    response = see_other(url)
    set_cookie(response, settings.KEY_COOKIE_NAME, quote(typed[:100]), KEY_COOKIE_AGE)
    return response
