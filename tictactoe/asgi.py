from tictactoe.wsgi import application as site  # first, because it sets Django up

# isort: split
from a2wsgi import WSGIMiddleware
from django.conf import settings

from games.online.watcher import Watcher
from tictactoe.front import Front

application = Front(
    WSGIMiddleware(site, workers=4),  # type: ignore[arg-type]
    Watcher(capacity=settings.MAX_WAITING),
)
