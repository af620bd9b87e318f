from contextlib import suppress
from ipaddress import IPv6Network

from django.http import HttpRequest


def network_of(request: HttpRequest) -> str:
    """Who a limit applies to: an address, or for IPv6 the /64 that a household chooses from."""
    address = str(request.META["REMOTE_ADDR"])
    with suppress(ValueError):
        return str(IPv6Network(f"{address}/64", strict=False))
    return address
