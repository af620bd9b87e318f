"""Django as a WSGI application: the whole site, or its middleware around one error page."""

import re
from collections.abc import Sized
from functools import cache
from wsgiref.types import StartResponse, WSGIEnvironment

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler, WSGIRequest
from django.http import HttpRequest, HttpResponseBase
from django.urls import ResolverMatch
from django.views.decorators.csrf import csrf_exempt

from games.web.error_pages import address_too_long
from games.web.http import View


class Request(WSGIRequest):
    """Django's, without the parts of headers that it reads too slowly or fails on."""

    def __init__(self, environ: dict[str, str]) -> None:
        # Everything here is UTF-8, and Django fails on a made-up charset before any middleware.
        kind, _, parameters = environ.get("CONTENT_TYPE", "").partition(";")
        boundary = re.findall(r"boundary=[^;]*", parameters, re.IGNORECASE)[:1]
        # No cookie of ours has a backslash, and Python before 3.11.10 reads them in quadratic time.
        cookies = environ.get("HTTP_COOKIE", "").replace("\\", "")
        plain = {"CONTENT_TYPE": ";".join([kind, *boundary]), "HTTP_COOKIE": cookies}
        # No answer depends on Accept, which Django's language switch would read in quadratic time.
        super().__init__(environ | plain | {"HTTP_ACCEPT": "*/*"})


class Site(WSGIHandler):
    """Django's WSGI handler, which first refuses an address that is too long."""

    request_class = Request

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> HttpResponseBase:
        if is_too_long(environ.get("PATH_INFO", ""), environ.get("QUERY_STRING", "")):
            return refuse_address(environ, start_response)
        return super().__call__(environ, start_response)


def is_too_long(path: Sized, query: Sized) -> bool:
    return len(path) + (len("?") + len(query) if query else 0) > settings.MAX_ADDRESS_LENGTH


def refuse_address(environ: WSGIEnvironment, start_response: StartResponse) -> HttpResponseBase:
    """Answers 414 under the game's own address, so that no middleware reads the long one."""
    home = {"PATH_INFO": f"{settings.PUBLIC_PATH}/", "QUERY_STRING": ""}
    return error_handler(address_too_long)(environ | home, start_response)


@cache
def error_handler(error_page: View) -> Site:
    """A WSGI application that answers every request with this error page."""

    class ErrorSite(Site):
        def resolve_request(self, request: HttpRequest) -> ResolverMatch:
            return ResolverMatch(csrf_exempt(error_page), (), {})

    return ErrorSite()
