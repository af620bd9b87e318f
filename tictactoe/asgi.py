from tictactoe.wsgi import application as site  # first, because it sets Django up

# isort: split
from typing import Any

from a2wsgi import WSGIMiddleware
from django.conf import settings

from games.online.watcher import Watcher
from tictactoe.front import Front

# Separate threads keep local play going while the database hangs. Each may hold a connection.
NEED_THE_DATABASE = ("/online/", "/g/", "/healthz")
online_threads = WSGIMiddleware(site, workers=3)  # type: ignore[arg-type]
local_threads = WSGIMiddleware(site, workers=2)  # type: ignore[arg-type]


async def django(scope: Any, receive: Any, send: Any) -> None:  # noqa: ANN401
    threads = online_threads if scope["path"].startswith(NEED_THE_DATABASE) else local_threads
    await threads(scope, receive, send)


application = Front(django, Watcher(capacity=settings.MAX_WAITING))
