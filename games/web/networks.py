from contextlib import suppress
from ipaddress import IPv6Network


def network_of(address: str) -> str:
    """Who a limit applies to: an address, or for IPv6 the /64 that a household chooses from."""
    with suppress(ValueError):
        return str(IPv6Network(f"{address}/64", strict=False))
    return address
