"""Cookies under another name than this site's own: format 1's, or from before a move.

They may be another instance's on this host, so they are copied and left alone. A session counts
only if our key signed it, and the others are as good here as there.
"""

from django.conf import settings
from django.contrib.sessions.backends.signed_cookies import SessionStore
from django.http import HttpResponse

from games.online import seat_cookie
from games.web.htmx import Handler, HtmxRequest

FORMAT_1_SESSION = "tictactoe_session"
MOST_TRIED = 8


def carry_over_cookies(get_response: Handler) -> Handler:
    def middleware(request: HtmxRequest) -> HttpResponse:
        jar, session = request.COOKIES, settings.SESSION_COOKIE_NAME
        earlier = _earlier_session(jar)
        suffix = (earlier or session).removeprefix(FORMAT_1_SESSION)
        for own in (
            settings.SEAT_COOKIE_NAME,
            settings.CSRF_COOKIE_NAME,
            settings.LANGUAGE_COOKIE_NAME,
        ):
            if own not in jar and (others := _other_names(jar, own)):
                # Each is set anew by the next page that uses it.
                beside_the_session = own.removesuffix(settings.COOKIE_SUFFIX) + suffix
                jar[own] = jar.get(beside_the_session, jar[others[0]])
        if earlier is None or session in jar:
            return get_response(request)
        jar[session] = jar[earlier]
        response = get_response(request)
        if earlier == FORMAT_1_SESSION and session in response.cookies:
            response.delete_cookie(earlier)  # or every request would carry the games twice
            if token := seat_cookie.token_of(request):  # now, while it is known which one is meant
                seat_cookie.remember(response, token)
        return response

    return middleware


def keep_cookies_to_their_path(get_response: Handler) -> Handler:
    """A browser sends no cookie of /play/ to /play. New ones would replace those that it has."""

    def middleware(request: HtmxRequest) -> HttpResponse:
        response = get_response(request)
        if not request.path.startswith(settings.SESSION_COOKIE_PATH):
            response.cookies.clear()
        return response

    return middleware


def _earlier_session(jar: dict[str, str]) -> str | None:
    """The name of the one that was saved last. A signed value ends in ":time:signature"."""
    names = _other_names(jar, settings.SESSION_COOKIE_NAME)
    names.sort(key=lambda name: jar[name].split(":")[-2:], reverse=True)
    return next((name for name in names[:MOST_TRIED] if SessionStore(jar[name]).load()), None)


def _other_names(jar: dict[str, str], own: str) -> list[str]:
    stem = own.removesuffix(settings.COOKIE_SUFFIX)
    return sorted(name for name in jar if name.startswith(stem) and name != own)
