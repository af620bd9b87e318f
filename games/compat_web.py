"""Release 1.0's responses and parts, on top of today's. Only games/compat.py loads this."""

from collections.abc import Iterable, Mapping
from importlib import import_module
from typing import Any, NamedTuple

from django.contrib import messages
from django.http import HttpResponse
from django.template import Library
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.board import cached_parts, tags, wording
from games.board.screen import Player, Role
from games.history.screens import Count
from games.web import error_pages, responses
from games.web import tags as web_tags
from games.web.htmx import HtmxRequest
from games.web.refusals import RefusalError
from games.web.responses import Context

PAGES = {"play": "local/game.html", "online": "online/room.html", "review": "review/review.html"}
ROLES = dict(Role.choices)
CONTROLS = {
    action.value: action.label
    for feature in ["games.local.actions", "games.review.frame", "games.online.buttons"]
    for action in import_module(feature).Action
}
CONTROLS["resign"] = CONTROLS["ask-resign"]

register = Library()
register.tags = tags.register.tags | web_tags.register.tags


@register.filter("parts")
def render(parts: Iterable[Any]) -> SafeString:
    return SafeString("".join(map(_part, parts)))


@register.filter("part")
def _part(part: tuple[Any, ...]) -> str:
    if type(part) in cached_parts.TEMPLATES:
        return cached_parts.render([part])
    if isinstance(part, Player):
        return render_to_string("board/layout.html#player", {"player": part})
    if isinstance(part, Count):
        return render_to_string("history/history.html#count", {"count": part})
    screen = {"caption": part, "news": getattr(part, "news", "")}
    return render_to_string("board/layout.html#caption", {"screen": screen})


@cached_parts.drawn_by("board/cached_parts.html#control")
class Control(cached_parts.Control):
    """Its action is a string."""

    @property
    def label(self) -> str:
        return str(CONTROLS[self.action])


class Entry(NamedTuple):
    played_at: float
    opponent: str
    result: str
    remark: str
    moves: str
    picture: object

    @property
    def age(self) -> str:
        return wording.time_since(self.played_at)


def wants_page(request: HtmxRequest) -> bool:
    return not request.htmx


def fragment(
    request: HtmxRequest, folder: str, context: Context, status: int = 200
) -> HttpResponse:
    return responses.fragment(request, f"{PAGES[folder]}#update", context, status)


def table(request: HtmxRequest, folder: str, context: Context) -> HttpResponse:
    if request.htmx:
        return fragment(request, folder, context)
    return responses.page(request, PAGES[folder], context)


def after_action(
    request: HtmxRequest, folder: str, context: Context, refusal: RefusalError | None
) -> HttpResponse:
    if refusal:
        messages.error(request, str(refusal))
    if request.htmx:
        return fragment(request, folder, context, 422 if refusal else 200)
    return responses.see_other(request.path)


def error(request: HtmxRequest, context: Mapping[str, Any], status: int) -> HttpResponse:
    title, message = context.get("title", ""), context.get("message", "")
    return error_pages.show(request, status, title, message, context.get("way_on"))
