"""Keeps the Python names of release 1.0 working. Nothing in the project uses them.

Importing this adds a finder that answers for the old modules. Everything else is imported only
when an old name is asked for, so `games.core` still needs nothing but the standard library.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from pkgutil import resolve_name
from types import ModuleType
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

if TYPE_CHECKING:
    from django.http import HttpResponse, QueryDict

    from games.board.cached_parts import Control
    from games.online.models import Room
    from games.web.htmx import HtmxRequest
    from games.web.refusals import RefusalError
    from games.web.responses import Context

# An old module, and where to look for its names.
MOVED = {
    "games.coach": "games.board.coach",
    "games.forms": "games.board.forms games.local.forms games.online.forms",
    "games.local.play": "games.compat_local",
    "games.local.record": "games.compat_local games.local.past_games",
    "games.local.session": "games.compat_local games.local.cookie",
    "games.online.actions": "games.online.room_rules",
    "games.online.codes": "",
    "games.online.display": "games.online.screens games.online.messages",
    "games.online.invitation": "games.web.links",
    "games.online.seats": "games.online.seat_cookie",
    "games.online.watcher": "",
    "games.parts": "games.board.cached_parts",
    "games.refusals": "games.web.refusals",
    "games.responses": "games.web.responses",
    "games.screen": "games.board.screen games.board.pictures",
    "games.templatetags": "",
    "games.templatetags.games": "games.board.tags games.web.tags",
    "games.views": "",
    "games.views.aside": "games.online.circuit_breaker",
    "games.views.errors": "games.web.error_pages",
    "games.views.history": "games.history.views",
    "games.views.language": "games.web.language",
    "games.views.lobby": "games.online.lobby_views",
    "games.views.manifest": "games.web.manifest",
    "games.views.play": "games.local.views games.local.actions",
    "games.views.review": "games.review.views",
    "games.views.room": "games.online.room_views",
    "games.views.visits": "games.online.view_helpers",
    "games.web.language": "",
    "games.wording": "games.board.wording",
    "tictactoe.data_folder": "tictactoe.config.data_folder",
    "tictactoe.database": "tictactoe.startup.migrate",
    "tictactoe.environment": "tictactoe.config.environment",
    "tictactoe.front": "tictactoe.server.long_polling",
    "tictactoe.health": "tictactoe.middleware.health",
    "tictactoe.logs": "tictactoe.config.logs",
    "tictactoe.messages": "games.web.notices",
    "tictactoe.middleware": "",
    "tictactoe.network": "tictactoe.server.addresses",
    "tictactoe.paths": "tictactoe.config.paths",
    "tictactoe.protocol": "tictactoe.server.request_limits",
    "tictactoe.proxies": "tictactoe.middleware.proxies",
    "tictactoe.serving": "tictactoe.server.workers",
    "tictactoe.startup": "tictactoe.startup.static_files",
    "tictactoe.storage": "tictactoe.startup.static_files",
    "tictactoe.threads": "tictactoe.server.thread_pools",
}

# Single names that changed, or whose replacement below takes the old arguments.
RENAMED = {
    "games.forms.Handler": "games.compat:Handler",
    "games.forms.action": "games.compat:action",
    "games.forms.reviewed_game": "games.board.forms:linked_game",
    "games.online.codes.parse": "games.compat:parse_code",
    "games.online.display.tally": "games.compat_local:tally",
    "games.online.invitation.Invitation": "games.web.links:Link",
    "games.online.invitation.invite": "games.compat:invite",
    "games.parts.Current": "games.compat_local:Current",
    "games.responses.after_action": "games.compat:after_action",
    "games.responses.error": "games.compat:error",
    "games.responses.fragment": "games.compat:fragment",
    "games.responses.table": "games.compat:table",
    "games.responses.wants_page": "games.compat:wants_page",
    "games.views.aside.ask_aside": "games.online.circuit_breaker:breaker.ask",
    "games.views.history.Entry": "games.compat:Entry",
    "games.views.play.ACTIONS": "games.compat_local:ACTIONS",
    "games.web.language.renew_language_cookie": "games.web.language:named_language",
    "tictactoe.middleware.CONTENT_SECURITY_POLICY": (
        "tictactoe.middleware.headers:CONTENT_SECURITY_POLICY"
    ),
    "tictactoe.middleware.Handler": "games.web.htmx:Handler",
    "tictactoe.middleware.page_headers": "tictactoe.middleware.headers:page_headers",
    "tictactoe.middleware.renew_language_cookie": "games.web.language:named_language",
    "tictactoe.middleware.worded_refusals": "tictactoe.middleware.limits:worded_refusals",
    "tictactoe.threads.Threads": "tictactoe.server.thread_pools:ThreadPools",
}

PAGES = {"play": "local/game.html", "online": "online/room.html", "review": "review/review.html"}

Handler = TypeVar("Handler")


def action(data: QueryDict, offered: Mapping[str, Handler]) -> Handler:
    from enum import Enum

    from games.board import forms

    names: Any = Enum("names", {name: name for name in offered})  # type: ignore[misc]
    return offered[forms.action(data, names).value]


@cache
def _control_labels() -> dict[str, object]:
    features = ["games.local.actions", "games.review.screens", "games.online.buttons"]
    labels = {a.value: a.label for feature in features for a in import_module(feature).Action}
    return labels | {"resign": labels["ask-resign"]}


@cache
def _control_class() -> type[Control]:
    from games.board.cached_parts import Control, drawn_by

    @drawn_by("board/cached_parts.html#control")
    class NamedControl(Control):
        """Its action is a string."""

        @property
        def label(self) -> str:
            return str(_control_labels()[self.action])

    return NamedControl


class Entry(NamedTuple):
    played_at: float
    opponent: str
    result: str
    remark: str
    moves: str
    picture: object

    @property
    def age(self) -> str:
        from games.board.wording import time_since

        return time_since(self.played_at)


def parse_code(typed: str) -> str | None:
    from games.online.codes import readings

    return next(iter(readings(typed)), None)


def invite(request: HtmxRequest, room: Room) -> object:
    from games.web.links import reachable_link

    return reachable_link(request, room.get_absolute_url())


def wants_page(request: HtmxRequest) -> bool:
    return not request.htmx


def fragment(
    request: HtmxRequest, folder: str, context: Context, status: int = 200
) -> HttpResponse:
    from games.web import responses

    return responses.fragment(request, f"{PAGES[folder]}#update", context, status)


def table(request: HtmxRequest, folder: str, context: Context) -> HttpResponse:
    from games.web.responses import page

    if request.htmx:
        return fragment(request, folder, context)
    return page(request, PAGES[folder], context)


def after_action(
    request: HtmxRequest, folder: str, context: Context, refusal: RefusalError | None
) -> HttpResponse:
    from django.contrib import messages

    from games.web.responses import see_other

    if refusal:
        messages.error(request, str(refusal))
    if request.htmx:
        return fragment(request, folder, context, 422 if refusal else 200)
    return see_other(request.path)


def error(request: HtmxRequest, context: Mapping[str, Any], status: int) -> HttpResponse:
    from games.web.error_pages import show

    title, message = context.get("title", ""), context.get("message", "")
    return show(request, status, title, message, context.get("way_on"))


@cache
def _template_library() -> object:
    from django.template import Library

    library = Library()
    for home in MOVED["games.templatetags.games"].split():
        library.tags |= import_module(home).register.tags
        library.filters |= import_module(home).register.filters
    return library


def _own_news() -> dict[object, object]:
    from django.utils.translation import gettext_lazy

    from games.online.messages import NEWS
    from games.online.models import Event

    own: dict[object, object] = {event: words[0] for event, words in NEWS.items()}
    return own | {Event.RESIGNED: gettext_lazy("You resigned.")}


def _room_actions() -> dict[str, object]:
    from games.online import buttons, room_rules

    rules: dict[str, object] = {action.value: rule for action, rule in buttons.RULES.items()}
    return rules | {"move": room_rules.move, "leave": room_rules.leave}


MADE: dict[str, Callable[[], object]] = {
    "games.online.display.OWN_NEWS": _own_news,
    "games.parts.Control": _control_class,
    "games.templatetags.games.register": _template_library,
    "games.views.room.ACTIONS": _room_actions,
    "games.wording.CONTROLS": _control_labels,
    "games.wording.ROLES": lambda: dict(resolve_name("games.board.cached_parts:Role").choices),
}

# Constants that nothing reads any more.
RETIRED = {
    "games.online.watcher.WAIT_HEADER": "X-Wait-For",
    "tictactoe.database.REJECTIONS": (
        "authentication",
        "does not exist",
        "no password",
        "pg_hba.conf",
        "invalid",
    ),
    "tictactoe.network.VIRTUAL_ADAPTERS": (
        "docker",
        "br-",
        "veth",
        "virbr",
        "vmnet",
        "vbox",
        "tun",
        "utun",
        "wg",
    ),
    "tictactoe.threads.NEED_THE_DATABASE": ("/online/", "/g/", "/healthz"),
}


def _look_up(old: str, name: str) -> object:
    if name.startswith("_") and name != "__all__":  # as the import system asks of every module
        raise AttributeError(name)
    if value := RETIRED.get(f"{old}.{name}"):
        return value
    if make := MADE.get(f"{old}.{name}"):
        return make()
    if new := RENAMED.get(f"{old}.{name}"):
        return resolve_name(new)
    homes = [vars(import_module(home)) for home in MOVED[old].split()]
    if name == "__all__":
        renamed = [each.rpartition(".") for each in RENAMED]
        names = [each for home in homes for each in home if not each.startswith("_")]
        return names + [each for module, _, each in renamed if module == old]
    for home in homes:
        if name in home:
            return home[name]
    raise AttributeError(f"module {old!r} has no attribute {name!r}")


class _OldModules(MetaPathFinder, Loader):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in MOVED:
            return None
        # Some are still there, and have only lost names.
        if (real := PathFinder.find_spec(name, path)) and real.origin:
            real.loader_state, real.loader = real.loader, self
            return real
        return ModuleSpec(name, self, is_package=not MOVED[name])

    def exec_module(self, module: ModuleType) -> None:
        if module.__spec__ and module.__spec__.loader_state:
            module.__spec__.loader_state.exec_module(module)
        vars(module)["__getattr__"] = partial(_look_up, module.__name__)


sys.meta_path.insert(0, _OldModules())
