from tictactoe.wsgi import application as site  # first, because it sets Django up

# isort: split
import gc

from tictactoe.server import capacity
from tictactoe.server.long_polling import LongPollMiddleware
from tictactoe.server.thread_pools import ThreadPools

# What has been loaded stays, so the garbage collector need not look through it again and again.
gc.freeze()
# To look through 10,000 waiting requests takes it half a second, so it does that far less often.
gc.set_threshold(*gc.get_threshold()[:2], 500)

application = LongPollMiddleware(ThreadPools(site), capacity.most_waiting())
