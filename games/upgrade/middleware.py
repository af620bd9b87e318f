"""Making use of the cookies that an earlier version, or this site under another name, has set.

A token or a language under another name is copied and left alone, as it may be another site's on
this host. The games that versions before 3.0 kept in a cookie are imported at the next page view,
and that cookie is deleted. One that cannot be imported is left untouched, as the host may yet
restore the secret key.
"""

from contextlib import suppress

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django.utils.html import format_html
from django.utils.translation import gettext as _

from games.players import limits
from games.players.models import Device
from games.players.saving import PlayerRequest, is_page_view, retry_on_conflict
from games.players.session import SessionStore, token_digest
from games.upgrade import cookies
from games.upgrade.importing import import_once

OWN_SESSION, OWN_NAME = (stem + settings.COOKIE_SUFFIX for stem in (cookies.SESSION, cookies.NAME))
# Cookies under any other name may be another site's on this host, so they stay.
PATHS = {cookies.SESSION: "/"} | dict.fromkeys(
    [OWN_SESSION, OWN_NAME], settings.SESSION_COOKIE_PATH
)


CARRIED = (settings.SESSION_COOKIE_NAME, settings.LANGUAGE_COOKIE_NAME)


class LegacyRequest(PlayerRequest):
    spent_cookies: set[str]


class LegacyCookieMiddleware(MiddlewareMixin):
    def process_request(self, request: PlayerRequest) -> None:
        for own in CARRIED:
            if own not in request.COOKIES and (values := _under_other_names(request, own)):
                _use_cookie(request, own, values[0])

    def process_view(self, request: LegacyRequest, *view: object) -> None:
        if is_page_view(request):  # only that may ask the database
            _use_latest_token(request)
            with suppress(limits.LimitReachedError):  # a later visit tries again
                _import_cookies(request)

    def process_response(self, request: LegacyRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code < 400:
            for name in getattr(request, "spent_cookies", set()) & request.COOKIES.keys():
                response.delete_cookie(name, PATHS[name])
                request.session.modified = True  # so that the reply carries the token instead
        return response


def _use_cookie(request: PlayerRequest, name: str, value: str) -> None:
    """Act as if the browser had sent it. The next page that uses it sets it under that name."""
    request.COOKIES[name] = value
    if name == settings.SESSION_COOKIE_NAME:
        request.session = SessionStore(value)


def _use_latest_token(request: PlayerRequest) -> None:
    """Of several tokens under other names, take the one that was last used here."""
    own = settings.SESSION_COOKIE_NAME
    candidates = {token_digest(each): each for each in _under_other_names(request, own)}
    if len(candidates) > 1 and f"{own}=" not in request.headers.get("Cookie", ""):
        known = Device.objects.filter(digest__in=candidates)
        if device := known.order_by("last_used", "added_at").last():
            _use_cookie(request, own, candidates[device.digest])


@retry_on_conflict  # as another tab may have arrived too
def _import_cookies(request: LegacyRequest) -> None:
    sessions = cookies.sessions(request.COOKIES)
    name = cookies.nickname(request.COOKIES, sessions[0] if sessions else None)
    if not sessions and name is None and OWN_SESSION not in request.COOKIES:
        return
    found = {each.cookie for each in sessions} & PATHS.keys()
    # After signing out, the cookies are a former player's, so they are deleted unread.
    if request.session.was_revoked:
        request.spent_cookies = found | {OWN_SESSION, OWN_NAME}
        return
    outcome = import_once(request, sessions, name)
    # The cookies stay until a whole page, with no other notice, can tell of the import.
    is_page = request.method == "GET" and not request.htmx
    if outcome.is_kept and is_page and not messages.get_messages(request):
        request.spent_cookies = found | {OWN_NAME}
        if found or (sessions and outcome.is_new):
            news, link = _("The site keeps your games now."), _("How to delete them")
            notice = format_html('{} <a href="{}">{}</a>', news, reverse("privacy"), link)
            messages.success(request, notice)


def _under_other_names(request: PlayerRequest, own: str) -> list[str]:
    stem = own.removesuffix(settings.COOKIE_SUFFIX)
    names = sorted(name for name in request.COOKIES if name.startswith(stem) and name != own)
    return [request.COOKIES[name] for name in names[: cookies.MAX_TRIED]]
