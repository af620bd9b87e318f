from a2wsgi import WSGIMiddleware

from tictactoe import wsgi

application = WSGIMiddleware(wsgi.application, workers=4)  # type: ignore[arg-type]
