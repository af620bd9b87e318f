"""Imports the cookies of versions before 3.0 at a browser's next visit, says so, and deletes them.

A cookie that is not imported is left untouched, as the host may yet restore the key.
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
from games.players.saving import PlayerRequest, is_a_visit, retried
from games.upgrade import cookies
from games.upgrade.once import import_once

OWN_SESSION, OWN_NAME = (stem + settings.COOKIE_SUFFIX for stem in (cookies.SESSION, cookies.NAME))
# Cookies under any other name may be another site's on this host, so they stay.
PATHS = {cookies.SESSION: "/"} | dict.fromkeys(
    [OWN_SESSION, OWN_NAME], settings.SESSION_COOKIE_PATH
)


class LegacyRequest(PlayerRequest):
    spent_cookies: set[str]


class ImportLegacyCookies(MiddlewareMixin):
    def process_view(self, request: LegacyRequest, *view: object) -> None:
        if is_a_visit(request):
            with suppress(limits.LimitReachedError):  # a later visit tries again
                retried(lambda: _upgrade(request))  # as another tab may have arrived too

    def process_response(self, request: LegacyRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code < 400:
            for name in getattr(request, "spent_cookies", set()) & request.COOKIES.keys():
                response.delete_cookie(name, PATHS[name])
                request.session.modified = True  # so that the reply carries the token instead
        return response


def _upgrade(request: LegacyRequest) -> None:
    sessions = cookies.sessions(request.COOKIES)
    name = cookies.nickname(request.COOKIES, sessions[0] if sessions else None)
    if not sessions and name is None and OWN_SESSION not in request.COOKIES:
        return
    found = {each.cookie for each in sessions} & PATHS.keys()
    # Readable or not, they are then of a player who has gone from this browser.
    if request.session.was_revoked:
        request.spent_cookies = found | {OWN_SESSION, OWN_NAME}
        return
    outcome = import_once(request, sessions, name)
    # Only a page can say so, and it says one thing at a time.
    is_page = request.method == "GET" and not request.htmx
    if outcome.is_kept and is_page and not messages.get_messages(request):
        request.spent_cookies = found | {OWN_NAME}
        if found or (sessions and outcome.is_new):
            news, link = _("The site keeps your games now."), _("How to delete them")
            notice = format_html('{} <a href="{}">{}</a>', news, reverse("privacy"), link)
            messages.success(request, notice)
