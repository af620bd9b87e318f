"""The visitor's language and time zone, and dates as they write them."""

import re
from datetime import date, datetime, time, timedelta
from functools import cache, lru_cache
from typing import NamedTuple, cast
from zoneinfo import available_timezones

from babel import Locale
from babel.dates import TIMEDELTA_UNITS, format_date, format_skeleton, format_time, format_timedelta
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.middleware.locale import LocaleMiddleware
from django.urls import reverse
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import get_language, get_supported_language_variant, to_locale
from django.utils.translation import gettext as _

from games.web.http import Handler, HtmxRequest, set_cookie


def locale_middleware(get_response: Handler) -> Handler:
    """Activate the visitor's time zone and language. It stands in for Django's, and calls it.

    The language is the first of: the one that the request names, the chosen one, the last link's,
    the browser's. A page names its own when it asks for a fragment, as another tab may have
    switched.
    """
    own, last_link = settings.LANGUAGE_COOKIE_NAME, settings.LINK_LANGUAGE_COOKIE_NAME
    in_language = cast(Handler, LocaleMiddleware(get_response))  # type: ignore[arg-type]

    def middleware(request: HtmxRequest) -> HttpResponse:
        named = request.META.get("HTTP_PAGE_LANGUAGE") if request.htmx else request.GET.get("lang")
        wishes = [named, request.COOKIES.get(own), request.COOKIES.get(last_link)]
        named, chosen, linked = map(_supported_language, wishes)
        if code := named or chosen or linked:
            request.COOKIES[own] = code  # where Django looks
        zone = request.COOKIES.get(ZONE_COOKIE_NAME)  # from web/time-zone.js
        with timezone.override(zone if zone in _known_zones() else None):
            response = in_language(request)
        # Full pages only: a late background reply would undo a switch made meanwhile.
        if code and request.method == "GET" and not request.htmx:
            set_cookie(response, own if chosen else last_link, chosen or code)
        return response

    return middleware


def page_before_switch(request: HttpRequest) -> str:
    """Where to go after a failed switch. The link names the language, which needs no cookie."""
    address = request.POST.get("next", "")
    is_ours = address.startswith("/") and url_has_allowed_host_and_scheme(address, None)
    return with_language(
        address if is_ours else reverse("play"), _supported_language(request.POST.get("language"))
    )


def with_language(address: str, code: str | None) -> str:
    """The address with its `lang` parameter replaced, or removed if `code` is None."""
    page, hash_sign, anchor = address.partition("#")
    path, _, query = page.partition("?")
    kept = [pair for pair in query.split("&") if pair and not pair.startswith("lang=")]
    query = "&".join(kept + [f"lang={code}"] * bool(code))
    return "?".join(filter(None, [path, query])) + hash_sign + anchor


def language_query(request: HttpRequest) -> str:
    """The `lang` parameter for a page's links to keep, as there may be no cookie to hold it."""
    code = _supported_language(request.GET.get("lang"))
    return f"lang={code}" if code else ""


def _supported_language(text: str | None) -> str | None:
    try:
        return (
            get_supported_language_variant(re.split("[^a-z-]", text.lower())[0]) if text else None
        )
    except LookupError:
        return None


ZONE_COOKIE_NAME = "tictactoe_zone"  # with no suffix, as it is the same for all sites on a host

_known_zones = cache(available_timezones)


def is_utc() -> bool:
    """Whether times are in UTC. The visitor's own zone may then be unknown, so a time says so."""
    return timezone.get_current_timezone_name() == "UTC"


def seconds_until_midnight() -> int:
    midnight = timezone.make_aware(datetime.combine(timezone.localdate() + timedelta(1), time()))
    return int((midnight - timezone.now()).total_seconds()) + 1


class Age(NamedTuple):
    seconds: str  # from which online/ages.js counts on
    words: str


def age(moment: datetime) -> Age:
    """How long ago it was."""
    seconds = int((timezone.now() - moment).total_seconds())
    if seconds < 60:
        return Age(str(seconds), _("just now"))
    unit = next(length for name, length in TIMEDELTA_UNITS if seconds >= length)
    whole = seconds - seconds % unit  # Babel would round up, and ages.js does not
    locale = _locale(get_language())
    return Age(
        str(seconds), format_timedelta(-whole, add_direction=True, threshold=1, locale=locale)
    )


def format_day(when: date) -> str:
    return format_date(when, "medium", _locale(get_language()))


def format_minute(when: datetime) -> str:
    return f"{format_day(timezone.localdate(when))}, {_clock(when)}"


def format_recent(when: datetime) -> str:
    """A moment, as briefly as tells the day."""
    then, today = timezone.localdate(when), timezone.localdate()
    if then == today:
        return _("Today, %(time)s") % {"time": _clock(when)}
    if then == today - timedelta(days=1):
        # Translators: when a game was played
        return _("Yesterday")
    return _short_day(then, "MMMd" if then.year == today.year else "yMMMd", get_language())


@lru_cache(maxsize=1024)
def _short_day(when: date, skeleton: str, language: str) -> str:
    return format_skeleton(skeleton, when, locale=_locale(language))


def _clock(when: datetime) -> str:
    clock = format_time(timezone.localtime(when).time(), "short", locale=_locale(get_language()))
    return f"{clock}\N{NO-BREAK SPACE}UTC" if is_utc() else clock


@cache
def _locale(language: str) -> Locale:
    return Locale.parse(to_locale(language))
