"""The visitor's language and time zone, and dates as they write them."""

import re
from datetime import date, datetime, time, timedelta
from functools import cache, lru_cache
from zoneinfo import available_timezones

from babel import Locale
from babel.dates import TIMEDELTA_UNITS, format_date, format_skeleton, format_time, format_timedelta
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import get_language, get_supported_language_variant, to_locale
from django.utils.translation import gettext as _

from games.web.http import Handler, HtmxRequest, set_cookie


def page_before_switch(request: HttpRequest) -> str:
    """After a switch that failed. The link names the language, which needs no cookie."""
    address = request.POST.get("next", "")
    is_ours = address.startswith("/") and url_has_allowed_host_and_scheme(address, None)
    return with_language(
        address if is_ours else reverse("play"), _supported_language(request.POST.get("language"))
    )


def with_language(address: str, code: str | None) -> str:
    page, hash_sign, anchor = address.partition("#")
    path, _, query = page.partition("?")
    kept = [pair for pair in query.split("&") if pair and not pair.startswith("lang=")]
    query = "&".join(kept + [f"lang={code}"] * bool(code))
    return "?".join(filter(None, [path, query])) + hash_sign + anchor


def named_language(get_response: Handler) -> Handler:
    """Hands Django the first of: the language that the request names, the chosen one, the last
    link's. A page names its own when it asks for a fragment, as another tab may have switched."""
    own, last_link = settings.LANGUAGE_COOKIE_NAME, settings.LINK_LANGUAGE_COOKIE_NAME

    def middleware(request: HtmxRequest) -> HttpResponse:
        named = request.META.get("HTTP_PAGE_LANGUAGE") if request.htmx else request.GET.get("lang")
        chosen = _supported_language(request.COOKIES.get(own))
        if (
            code := _supported_language(named)
            or chosen
            or _supported_language(request.COOKIES.get(last_link))
        ):
            request.COOKIES[own] = code
        response = get_response(request)
        # Full pages only: a late background reply would undo a switch made meanwhile.
        if code and request.method == "GET" and not request.htmx:
            set_cookie(response, own if chosen else last_link, chosen or code)
        return response

    return middleware


def language_query(request: HttpRequest) -> str:
    """For links within a page whose address names a language: there may be no cookie to hold it."""
    code = _supported_language(request.GET.get("lang"))
    return f"lang={code}" if code else ""


def _supported_language(text: str | None) -> str | None:
    try:
        return (
            get_supported_language_variant(re.split("[^a-z-]", text.lower())[0]) if text else None
        )
    except LookupError:
        return None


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


def time_since(moment: datetime) -> str:
    seconds = int((timezone.now() - moment).total_seconds())
    if seconds < 60:
        return _("just now")
    unit = next(length for name, length in TIMEDELTA_UNITS if seconds >= length)
    whole = seconds - seconds % unit  # Babel would round up, and ages.js does not
    return format_timedelta(-whole, add_direction=True, threshold=1, locale=_locale(get_language()))


def age(moment: datetime) -> dict[str, str]:
    """How long ago it was, in words and in seconds, from which online/ages.js counts on."""
    seconds = int((timezone.now() - moment).total_seconds())
    return {"seconds": str(seconds), "words": time_since(moment)}


def format_day(when: date) -> str:
    return format_date(when, "medium", _locale(get_language()))


def format_minute(when: datetime) -> str:
    return f"{format_day(timezone.localdate(when))}, {_clock(when)}"


def format_recent(when: datetime) -> str:
    """As briefly as tells the day."""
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
