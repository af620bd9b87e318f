"""Links as people pass them on: in any letter case, with a sentence stuck to the end."""

import re
from collections.abc import Iterable, Iterator
from typing import TypeVar

from django.http import HttpResponse
from django.urls import is_valid_path, reverse

from games.web.htmx import Handler, HtmxRequest
from games.web.responses import see_other, with_query

SAFE = ("GET", "HEAD")

Choice = TypeVar("Choice")


def chosen(text: str | None, choices: Iterable[Choice]) -> Choice | None:
    """A value from a link's query. None if it is unknown."""
    word = re.split("[^a-z]", (text or "").strip().lower())[0]
    return next((each for each in choices if str(each).lower() == word), None)


def forgive_links(get_response: Handler) -> Handler:
    def middleware(request: HtmxRequest) -> HttpResponse:
        response = get_response(request)
        # A view that takes a code or a game reads it itself, and its refusal says why.
        if request.resolver_match or response.status_code != 404 or request.method not in SAFE:
            return response
        home = reverse("play")
        readings = (home + each for each in _readings(request.path.removeprefix(home)))
        meant = next(filter(is_valid_path, readings), request.path)
        if meant == request.path:
            return response
        return see_other(with_query(meant, request.GET))

    return middleware


def _readings(path: str) -> Iterator[str]:
    if file := re.match(r".*[^\W_]", path):  # up to its last letter, as in /history/games.csv
        yield file[0].lower()
    link = re.split(r"[^a-zA-Z0-9/-]", path, maxsplit=1)[0]
    parts = re.findall("[a-zA-Z0-9][^/]*", link.rstrip("-/"))
    # Only the page's own two parts count, as in /review/14253/. A room's code keeps its case.
    for kept in (parts, parts[:2]):
        yield "".join(f"{part}/" for part in [*map(str.lower, kept[:1]), *kept[1:]])
        yield "".join(f"{part}/" for part in kept).lower()
