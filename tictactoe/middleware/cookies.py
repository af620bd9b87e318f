"""Cookies under another name than this site's own: format 1's, or from before the site moved.

They may be another site's on this host, so they are copied and left alone.
"""

from django.conf import settings
from django.http import HttpResponse
from django.utils.deprecation import MiddlewareMixin

from games.players import tokens
from games.players.models import Device
from games.players.saving import PlayerRequest, is_a_visit
from games.players.session import SessionStore
from games.web.http import Handler, HtmxRequest

CARRIED = (settings.SESSION_COOKIE_NAME, settings.LANGUAGE_COOKIE_NAME)
MOST_TRIED = 8


class CarryOverCookies(MiddlewareMixin):
    def process_request(self, request: PlayerRequest) -> None:
        """Each is set under its own name by the next page that uses it."""
        for own in CARRIED:
            if own not in request.COOKIES and (values := _under_other_names(request, own)):
                request.COOKIES[own] = values[0]

    def process_view(self, request: PlayerRequest, *view: object) -> None:
        """Of several tokens, the one that was last used here. Only a visit may ask the database."""
        own = settings.SESSION_COOKIE_NAME
        candidates = {tokens.digest(each): each for each in _under_other_names(request, own)}
        was_sent = f"{own}=" in request.headers.get("Cookie", "")
        if len(candidates) > 1 and not was_sent and is_a_visit(request):
            known = Device.objects.filter(digest__in=candidates)
            if device := known.order_by("last_used", "added_at").last():
                request.COOKIES[own] = candidates[device.digest]
                request.session = SessionStore(request.COOKIES[own])


def keep_cookies_to_their_path(get_response: Handler) -> Handler:
    """A browser sends no cookie of /play/ to /play. New ones would replace those that it has."""

    def middleware(request: HtmxRequest) -> HttpResponse:
        response = get_response(request)
        if not request.path.startswith(settings.SESSION_COOKIE_PATH):
            response.cookies.clear()
        return response

    return middleware


def _under_other_names(request: PlayerRequest, own: str) -> list[str]:
    stem = own.removesuffix(settings.COOKIE_SUFFIX)
    names = sorted(name for name in request.COOKIES if name.startswith(stem) and name != own)
    return [request.COOKIES[name] for name in names[:MOST_TRIED]]
