"""Keeps released Python names working. Nothing in the project uses them.

Importing this adds a finder that answers for the old modules. The compat_*.py files beside it are
imported only when they are needed, so `games.core` still needs nothing but the standard library.
"""

import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from pkgutil import resolve_name
from types import ModuleType

# An old module, and where to look for its names.
MOVED = {
    "games.coach": "games.board.coach",
    "games.core.game": "",
    "games.forms": "games.compat_forms games.local.forms games.board.typed_links",
    "games.local.play": "games.compat_local",
    "games.local.record": "games.compat_local games.local.past_games",
    "games.local.session": "games.compat_local games.local.cookie",
    "games.online.actions": "games.online.room_rules",
    "games.online.codes": "",
    "games.online.display": "games.online.screens games.online.messages games.online.lobby",
    "games.online.invitation": "games.web.links",
    "games.online.models": "",
    "games.online.rooms": "games.compat_online",
    "games.online.seats": "games.online.seat_cookie",
    "games.online.watcher": "",
    "games.parts": "games.board.cached_parts games.board.screen games.history.screens",
    "games.refusals": "games.web.refusals",
    "games.responses": "games.web.responses",
    "games.screen": "games.board.screen games.board.pictures",
    "games.templatetags": "",
    "games.templatetags.games": "games.board.tags games.web.tags",
    "games.views": "",
    "games.views.aside": "games.online.aside",
    "games.views.errors": "games.web.error_pages",
    "games.views.history": "games.history.views",
    "games.views.language": "games.web.language",
    "games.views.lobby": "games.online.views",
    "games.views.manifest": "games.web.manifest",
    "games.views.play": "games.local.views games.local.actions",
    "games.views.review": "games.review.views",
    "games.views.room": "games.online.views",
    "games.views.visits": "games.online.view_helpers",
    "games.web.language": "",
    "games.wording": "games.board.wording",
    "tictactoe.data_folder": "tictactoe.config.data_folder",
    "tictactoe.database": "tictactoe.startup.database",
    "tictactoe.environment": "tictactoe.config.environment",
    "tictactoe.front": "tictactoe.server.long_polling",
    "tictactoe.health": "tictactoe.middleware.health",
    "tictactoe.logs": "tictactoe.config.logs",
    "tictactoe.messages": "games.web.responses",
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
    "games.online.codes.parse": "games.compat_online:parse",
    "games.online.display.OWN_NEWS": "games.compat_online:OWN_NEWS",
    "games.online.display.tally": "games.compat_local:tally",
    "games.online.invitation.Invitation": "games.web.links:Link",
    "games.online.invitation.invite": "games.compat_online:invite",
    "games.online.watcher.Found": "games.online.aside:Found",
    "games.online.watcher.SWEEP_INTERVAL": "tictactoe.startup.database:SWEEP_INTERVAL",
    "games.parts.Control": "games.compat_web:Control",
    "games.parts.Current": "games.compat_local:Current",
    "games.parts.render": "games.compat_web:render",
    "games.responses.after_action": "games.compat_web:after_action",
    "games.responses.error": "games.compat_web:error",
    "games.responses.fragment": "games.compat_web:fragment",
    "games.responses.table": "games.compat_web:table",
    "games.responses.wants_page": "games.compat_web:wants_page",
    "games.templatetags.games.register": "games.compat_web:register",
    "games.views.history.Entry": "games.compat_web:Entry",
    "games.views.play.ACTIONS": "games.compat_local:ACTIONS",
    "games.views.room.ACTIONS": "games.compat_online:ACTIONS",
    "games.web.language.renew_language_cookie": "games.web.language:named_language",
    "games.wording.CONTROLS": "games.compat_web:CONTROLS",
    "games.wording.ROLES": "games.compat_web:ROLES",
    "tictactoe.messages.Storage": "games.web.responses:NoticeStorage",
    "tictactoe.middleware.CONTENT_SECURITY_POLICY": (
        "tictactoe.middleware.headers:CONTENT_SECURITY_POLICY"
    ),
    "tictactoe.middleware.Handler": "games.web.htmx:Handler",
    "tictactoe.middleware.page_headers": "tictactoe.middleware.headers:page_headers",
    "tictactoe.middleware.renew_language_cookie": "games.web.language:named_language",
    "tictactoe.middleware.worded_refusals": "tictactoe.middleware.limits:worded_refusals",
    "tictactoe.threads.Threads": "tictactoe.server.thread_pools:ThreadPools",
}

# Constants that nothing reads any more.
RETIRED = {
    "games.online.watcher.WAIT_HEADER": "X-Wait-For",
    "games.views.aside.REST_SECONDS": 5,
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


def _moves() -> object:
    from games.core.board import SQUARES, Mark
    from games.core.game import Move

    return {(n, s): Move(n, Mark.X if n % 2 else Mark.O, s) for n in range(1, 10) for s in SQUARES}


async def _sweep_forever(self: object) -> None:
    await import_module("games.compat_online").sweep_forever()


def _look_up(module: ModuleType, name: str) -> object:
    old = module.__name__
    if name.startswith("_") and name != "__all__":  # as the import system asks of every module
        raise AttributeError(name)
    if value := RETIRED.get(f"{old}.{name}"):
        return value
    if f"{old}.{name}" == "games.core.game.MOVES":
        return vars(module).setdefault(name, _moves())
    if new := RENAMED.get(f"{old}.{name}"):
        return resolve_name(new)
    homes = [vars(import_module(home)) for home in MOVED[old].split()]
    if name == "__all__":
        gone = [each.rpartition(".") for each in [*RENAMED, *RETIRED, "games.core.game.MOVES"]]
        names = [each for home in [vars(module), *homes] for each in home if each[0] != "_"]
        return names + [each for parent, _, each in gone if parent == old]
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
        vars(module)["__getattr__"] = partial(_look_up, module)
        # A class cannot be asked for what it has lost, so it gets that back now.
        if module.__name__ == "games.online.models":
            import_module("games.compat_models")
        elif module.__name__ == "games.online.watcher":
            module.Watcher.sweep_forever = _sweep_forever


sys.meta_path.insert(0, _OldModules())
