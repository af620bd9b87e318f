"""PostgreSQL ends one of two transactions that wait for each other. The player must not notice."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import psycopg

from tests.support import linking
from tests.support.friends import Friends
from tests.support.server import Server, wait_for
from tests.support.visitor import Visitor

WAITING = "SELECT count(*) FROM pg_locks WHERE NOT granted"


def test_deleting_everything_is_tried_again(postgresql, tmp_path):
    url = postgresql.new_database()
    with Server(tmp_path, DATABASE_URL=url) as server, ThreadPoolExecutor(1) as thread:
        room = Friends(partial(Visitor, server.url))
        room.o.press("Join", nickname="Anna")
        room.play(14253)
        with psycopg.connect(url) as friend:
            # Deleting locks Anna, and then the friend's game. This takes them the other way round.
            friend.execute("SET deadlock_timeout = '60s'")  # so that the site's is the one ended
            ask = "SELECT friend FROM players_pastgame WHERE friend_name = 'Anna' FOR UPDATE"
            [(anna,)] = friend.execute(ask)
            deleting = thread.submit(linking.delete_everything, room.people["o"])
            wait_for(lambda: friend.execute(WAITING).fetchone() != (0,))
            friend.execute("SELECT FROM players_player WHERE id = %s FOR UPDATE", [anna])
        assert (deleting.result().notice, server.log) == ("Everything is deleted.", "")
