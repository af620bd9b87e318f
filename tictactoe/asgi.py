from tictactoe.wsgi import application as site  # first, because it sets Django up

# isort: split
import gc

from tictactoe.server import sockets
from tictactoe.server.long_polling import LongPollMiddleware
from tictactoe.server.thread_pools import ThreadPools

# What has been loaded stays, so the garbage collector need not look through it again and again.
gc.freeze()

application = LongPollMiddleware(ThreadPools(site), sockets.max_waiting())
