"""Who sent a request and whether it came over TLS, when a proxy stands in between."""

from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address
from wsgiref.types import WSGIEnvironment

from django.conf import settings
from django.http import HttpResponse

from games.web.http import Handler, HtmxRequest

MOST_PROXIES = 20


def forwarded_headers(get_response: Handler) -> Handler:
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
    """Each proxy appends whom it heard from; what precedes that is the client's own claim."""
    sender = _address(environ.get("REMOTE_ADDR", ""))
    hops = environ.get("HTTP_X_FORWARDED_FOR", "").rsplit(",", MOST_PROXIES)[-MOST_PROXIES:]
    for passed, hop in enumerate(reversed(hops)):
        if not _is_proxy(sender, passed) or not (heard_from := _address(hop.strip()[:60])):
            break
        sender = heard_from
    return str(sender or "")


def _address(text: str) -> IPv4Address | IPv6Address | None:
    """AWS and Azure can add the port, as in 192.0.2.1:4711 and [2001:db8::1]:4711."""
    for candidate in (text, text.rpartition(":")[0]):
        with suppress(ValueError):
            address = ip_address(candidate.strip("[]").partition("%")[0])  # less its zone
            # A socket that listens on :: reports IPv4 visitors in IPv6 notation.
            return getattr(address, "ipv4_mapped", None) or address
    return None


def _is_proxy(address: IPv4Address | IPv6Address | None, passed: int) -> bool:
    """By its place in the chain, with `passed` proxies between it and us, or by its address."""
    is_listed = address and any(address in network for network in settings.TRUSTED_PROXIES)
    return passed < settings.PROXY_COUNT or bool(is_listed)
