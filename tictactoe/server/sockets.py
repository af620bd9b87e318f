"""The listening socket, the addresses at which it answers, and how many connections fit."""

import ipaddress
import os
import re
import socket
import sys
from contextlib import suppress
from functools import cache

import ifaddr
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

EVERYWHERE = ("0.0.0.0", "::")
# Containers, virtual machines and tunnels: a friend on the sofa reaches none of these.
VIRTUAL_ADAPTER = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vbox|u?tun|tap|wg)|virtual|vmware|wireguard|tailscale|vpn", re.I
)


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except (OSError, ValueError, TypeError) as error:
        number = getattr(error, "errno", None) or 0
        cause = os.strerror(number) if number > 0 else "unknown host"
        raise ImproperlyConfigured(
            f"Cannot listen on {host} port {port} ({cause}). Choose another --port or --host."
        ) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def addresses(host: str) -> list[str]:
    """Where a server on `host` answers, written as in a URL, the likeliest for a friend first.

    They are read from the network adapters; no other machine is contacted.
    """
    if host not in EVERYWHERE:
        return [f"[{host}]" if ":" in host else host]
    # On Windows, an adapter's plain name is a UUID.
    adapters = sorted(
        ifaddr.get_adapters(), key=lambda a: bool(VIRTUAL_ADAPTER.search(a.nice_name))
    )
    found = [ip.ip for adapter in adapters for ip in adapter.ips if isinstance(ip.ip, str)]
    return [text for text in found if _is_shared(ipaddress.IPv4Address(text))]


def _is_shared(address: ipaddress.IPv4Address) -> bool:
    return not (address.is_loopback or address.is_link_local)


@cache
def open_files() -> int:
    """Raise the limit on open files as far as allowed, and return it. It is often only 1,024."""
    if sys.platform == "win32":
        return 20_000  # it has no such limit
    import resource

    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (10_240, 20_000, most):  # macOS grants less than it says
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), most))
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]


def max_waiting() -> int:
    """How many waiting players a worker can hold. Each takes a connection, and so an open file."""
    return min(int(settings.MAX_WAITING), open_files() * 2 // 3)  # the rest is for moves and pages


def capacity_warning() -> str:
    if max_waiting() < settings.MAX_WAITING:
        cause = f"the open-file limit is {open_files()}; raise it with ulimit -n or LimitNOFILE"
    else:
        cause = "TICTACTOE_MAX_WAITING says so"
    return f"A worker holds {max_waiting()} waiting players, as {cause}. Others see moves late."
