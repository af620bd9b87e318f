"""Middleware that belongs to no one feature. settings.py has the order."""

from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address
from wsgiref.types import WSGIEnvironment

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse, HttpResponseNotAllowed
from django.urls import reverse
from django.utils.cache import patch_vary_headers
from django.utils.deprecation import MiddlewareMixin
from django.utils.html import format_html
from django.utils.translation import gettext as _

from games.players.limits import LimitReachedError
from games.players.saving import PlayerRequest, is_page_view
from games.web import error_pages
from games.web.http import Handler, HtmxRequest

MAX_PROXIES = 20


CONTENT_SECURITY_POLICY = (
    "default-src 'self'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'; object-src 'none'"
)
URL_HEADERS = ("Location", "HX-Redirect", "HX-Replace-Url")


def forwarded_headers(get_response: Handler) -> Handler:
    """Take the visitor's address and scheme from the X-Forwarded headers of a trusted proxy."""

    def middleware(request: HtmxRequest) -> HttpResponse:
        meta = request.META
        # We never speak TLS ourselves, so an https site is reached through something that does.
        secure = settings.PUBLIC_URL.startswith("https:") or meta["wsgi.url_scheme"] == "https"
        scheme = meta.get("HTTP_X_FORWARDED_PROTO")
        if scheme and _is_proxy(_address(meta.get("REMOTE_ADDR", "")), passed=0):
            # Each proxy of a chain may add its own. The first is how the visitor connected.
            secure = scheme.partition(",")[0].strip().lower() == "https"
        meta["REMOTE_ADDR"] = client_address(meta)
        meta["wsgi.url_scheme"] = "https" if secure else "http"
        return get_response(request)

    return middleware


def client_address(environ: WSGIEnvironment) -> str:
    """The visitor's address. Each proxy appends whom it heard from to the client's own claim."""
    sender = _address(environ.get("REMOTE_ADDR", ""))
    hops = environ.get("HTTP_X_FORWARDED_FOR", "").rsplit(",", MAX_PROXIES)[-MAX_PROXIES:]
    for passed, hop in enumerate(reversed(hops)):
        if not _is_proxy(sender, passed) or not (heard_from := _address(hop.strip()[:60])):
            break
        sender = heard_from
    return str(sender or "")


def _address(text: str) -> IPv4Address | IPv6Address | None:
    """Parse an address. AWS and Azure can add the port, as in 192.0.2.1:4711."""
    for candidate in (text, text.rpartition(":")[0]):
        with suppress(ValueError):
            address = ip_address(candidate.strip("[]").partition("%")[0])  # less its zone
            # A socket that listens on :: reports IPv4 visitors in IPv6 notation.
            return getattr(address, "ipv4_mapped", None) or address
    return None


def _is_proxy(address: IPv4Address | IPv6Address | None, passed: int) -> bool:
    """Whether we trust it: by its place in the chain, behind `passed` others, or by its address."""
    is_listed = address and any(address in network for network in settings.TRUSTED_PROXIES)
    return passed < settings.PROXY_COUNT or bool(is_listed)


def response_headers(get_response: Handler) -> Handler:
    """Set the headers that every page gets."""

    def middleware(request: HtmxRequest) -> HttpResponse:
        response = get_response(request)
        # Django's debug pages are styled inline.
        if not (settings.DEBUG and response.status_code in (404, 500)):
            response["Content-Security-Policy"] = CONTENT_SECURITY_POLICY
        # Without these two, Back can show an old board or a bare fragment.
        response.setdefault("Cache-Control", "no-store")
        patch_vary_headers(response, ["HX-Request"])
        # A browser sends no cookie of /play/ to /play, so new ones would replace those that it has.
        if not request.path.startswith(settings.SESSION_COOKIE_PATH):
            response.cookies.clear()
        return response

    return middleware


class ErrorPageMiddleware(MiddlewareMixin):
    """Render the errors that Django has no handler for: 405, 409, 413, 414, 429 and our own 404."""

    def process_request(self, request: HtmxRequest) -> HttpResponse | None:
        length = request.META.get("CONTENT_LENGTH", "")
        if length.isdecimal() and float(length) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            return error_pages.too_large(request)
        # A page of another version may mean other things by its fields, and not fit our fragments.
        is_from_a_page = "Page-Language" in request.headers  # see base.html
        if is_from_a_page and request.headers.get("Page-Version") != settings.VERSION:
            return error_pages.old_page(request)
        return None

    def process_exception(self, request: HtmxRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, error_pages.NotFoundError):
            return error_pages.show(request, 404, error.title, error.message, error.next_link)
        if isinstance(error, LimitReachedError):
            return error_pages.too_many(request, error.cause, error.seconds)
        return None

    def process_response(self, request: HtmxRequest, response: HttpResponse) -> HttpResponse:
        if isinstance(response, HttpResponseNotAllowed):
            page = error_pages.wrong_method(request)
            page["Allow"] = response["Allow"]
            return page
        # Escaping can triple an address, and a proxy takes a node with such a head for broken.
        if max(len(response.get(name, "")) for name in URL_HEADERS) > settings.MAX_ADDRESS_LENGTH:
            return error_pages.address_too_long(request)
        return response


class SignOutNoticeMiddleware(MiddlewareMixin):
    """Tell a device that was signed out from elsewhere, once: the reply replaces its token."""

    def process_view(self, request: PlayerRequest, *view: object) -> None:
        has_token = settings.SESSION_COOKIE_NAME in request.COOKIES
        if has_token and is_page_view(request) and request.session.was_revoked:
            news, link = _("This device was signed out."), _("Link it again")
            notice = format_html('{} <a href="{}">{}</a>', news, reverse("devices"), link)
            messages.warning(request, notice)
            request.session.modified = True
