"""How much one address may do. Counted in the database, so that all nodes count together."""

import math
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from ipaddress import IPv6Network

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

from games.players.models import Usage

WINDOW = timedelta(hours=1)


class LimitReachedError(Exception):
    def __init__(self, wait: timedelta, cause: object) -> None:
        self.seconds, self.cause = math.ceil(wait.total_seconds()), cause


@dataclass(frozen=True)
class Limit:
    """So many uses in an hour for each address. Both methods raise LimitReachedError."""

    setting: str
    cause: object  # for the player who reaches it
    count: str = ""  # tells apart two limits that share a setting

    def check(self, request: HttpRequest) -> None:
        if usage := Usage.objects.filter(key=self._key(request)).first():
            self._refuse_if_used_up(usage)

    def spend(self, request: HttpRequest) -> None:
        self.check(request)  # a flood of refusals takes no write lock
        now = timezone.now()
        with transaction.atomic():
            locked = Usage.objects.select_for_update()
            usage, _ = locked.get_or_create(key=self._key(request), defaults={"until": now})
            if usage.until <= now:
                usage.count, usage.until = 0, now + WINDOW
            self._refuse_if_used_up(usage)
            usage.count += 1
            usage.save()

    def _refuse_if_used_up(self, usage: Usage) -> None:
        wait = usage.until - timezone.now()
        if usage.count >= getattr(settings, self.setting) and wait > timedelta():
            raise LimitReachedError(wait, self.cause)

    def _key(self, request: HttpRequest) -> str:
        address = network_of(request.META["REMOTE_ADDR"])
        return salted_hmac(self.setting + self.count, address, algorithm="sha256").hexdigest()[:32]


NEW_PLAYERS = Limit("PLAYERS_PER_HOUR", _("Too many new players have come from your network."))
NEW_ROOMS = Limit("ROOMS_PER_HOUR", _("Your network has made too many rooms."))
NEW_CODES = Limit("ROOMS_PER_HOUR", _("Your network has asked for too many codes."), "codes")
WRONG_CODES = Limit("WRONG_CODES_PER_HOUR", _("Your network has tried too many wrong codes."))


def network_of(address: str) -> str:
    """What a limit counts as one address: for IPv6, the /64 that a household chooses from."""
    with suppress(ValueError):
        return str(IPv6Network(f"{address}/64", strict=False))
    return address
