"""Every date is in the visitor's time zone, which web/time-zone.js puts into a cookie."""

from datetime import datetime, time, timedelta
from functools import cache
from zoneinfo import available_timezones

from django.http import HttpResponse
from django.utils import timezone

from games.web.htmx import Handler, HtmxRequest

COOKIE_NAME = "tictactoe_zone"  # with no suffix, as it is the same for all sites on a host

_known_zones = cache(available_timezones)


def activate_time_zone(get_response: Handler) -> Handler:
    def middleware(request: HtmxRequest) -> HttpResponse:
        name = request.COOKIES.get(COOKIE_NAME)
        with timezone.override(name if name in _known_zones() else None):
            return get_response(request)

    return middleware


def is_utc() -> bool:
    """Then the visitor's own zone may be unknown, so a time of day says which it is in."""
    return timezone.get_current_timezone_name() == "UTC"


def seconds_until_midnight() -> int:
    midnight = timezone.make_aware(datetime.combine(timezone.localdate() + timedelta(1), time()))
    return int((midnight - timezone.now()).total_seconds()) + 1
