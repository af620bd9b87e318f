from tictactoe.startup import prepare

prepare()

from tictactoe.server.wsgi_handlers import Site  # noqa: E402 - its error pages need the settings

application = Site()
