from tictactoe.wsgi import application as site  # first, because it sets Django up

# isort: split
from django.conf import settings

from games.online.watcher import Watcher
from tictactoe.front import Front
from tictactoe.threads import Threads

application = Front(Threads(site), Watcher(capacity=settings.MAX_WAITING))
