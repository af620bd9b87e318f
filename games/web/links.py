"""Links as people pass them on: those that we hand out, and those that come back mangled."""

import ipaddress
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeVar
from unicodedata import normalize

import segno
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.urls import is_valid_path, reverse
from django.utils.safestring import SafeString, mark_safe

from games.web.http import query_string, see_other


def normalize_characters(typed: str) -> str:
    """Replace wide and styled letters and digits by ordinary ones.

    It goes character by character, as normalising a whole run of accents takes quadratic time.
    """
    return typed.translate(
        {ord(character): normalize("NFKC", character) for character in set(typed)}
    )


class ShareableUrl(NamedTuple):
    link: str
    reachable: bool  # from another device

    @property
    def to_type(self) -> str:
        return self.link.partition("://")[2].rstrip("/")

    @property
    def qr_code(self) -> SafeString:
        svg = segno.make_qr(self.link).svg_inline(omitsize=True, svgclass=None, lineclass=None)
        return mark_safe(svg)


def shareable_url(request: HttpRequest, path: str) -> ShareableUrl:
    """The address at which another device can reach this path, if there is one."""
    if settings.PUBLIC_URL:
        return ShareableUrl(settings.PUBLIC_URL + path, reachable=True)
    if not _only_this_machine(split_domain_port(request.get_host())[0]):
        return ShareableUrl(request.build_absolute_uri(path), reachable=True)
    for host in settings.NETWORK_ADDRESSES:
        if not _only_this_machine(host):
            return ShareableUrl(f"http://{host}:{request.get_port()}{path}", reachable=True)
    return ShareableUrl(request.build_absolute_uri(path), reachable=False)


def _only_this_machine(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


Choice = TypeVar("Choice")


def parse_choice(text: str | None, choices: Iterable[Choice]) -> Choice | None:
    """The choice that a value from a link names, in any case and with text stuck to it."""
    word = re.split("[^a-z]", (text or "").strip().lower())[0]
    return next((each for each in choices if str(each).lower() == word), None)


def canonical_redirect(request: HttpRequest, path: str) -> HttpResponse | None:
    """A redirect to the page's proper path that keeps the query, or None if it is there."""
    return None if request.path == path else see_other(path + query_string(request.GET.urlencode()))


def intended_path(path: str) -> str:
    """The route that was meant, in spite of capitals or a sentence stuck to the end."""
    home = reverse("play")
    candidates = (home + each for each in _path_candidates(path.removeprefix(home)))
    return next(filter(is_valid_path, candidates), path)


def _path_candidates(path: str) -> Iterator[str]:
    if file := re.match(r".*[^\W_]", path):  # up to its last letter, as in /history/games.csv
        yield file[0].lower()
    link = re.split(r"[^a-zA-Z0-9/-]", path, maxsplit=1)[0]
    parts = re.findall("[a-zA-Z0-9][^/]*", link.rstrip("-/"))
    # Only the page's own two parts count, as in /review/14253/. A room's code keeps its case.
    for kept in (parts, parts[:2]):
        yield "".join(f"{part}/" for part in [*map(str.lower, kept[:1]), *kept[1:]])
        yield "".join(f"{part}/" for part in kept).lower()
