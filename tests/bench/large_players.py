"""Backing up a large database, linking a long history, and pages beside 1,000 rooms."""

import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from statistics import median
from threading import Event

from games.board.variants import ULTIMATE
from games.core import notation
from games.online import codes
from tests.bench.report import report
from tests.support import games, linking, store
from tests.support.bots import Match, run
from tests.support.server import COMMAND, UNLIMITED, Server, environment
from tests.support.visitor import Visitor

COPY_GAMES = """WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies LIMIT %s)
    INSERT INTO players_pastgame (player_id, key, {0}) SELECT player_id, hex(randomblob(16)), {0}
    FROM players_pastgame, copies WHERE player_id = %s""".format(
    "variant_name, moves, resigned, versus, side, ending, practice, start, assisted, rated, "
    "played_at, room, friend, friend_name"
)
ADD_ROOM = """INSERT INTO online_room (code, variant_name, x_seat, o_seat, moves, awaited, resigned,
    revision, began_at_revision, event, actor, x_wins, o_wins, draws)
    VALUES (%s, 'ultimate', %s, 'friend', %s, 'X', '', 41, 1, 'moved', 'O', 0, 0, 0)"""


def seconds(action):
    started = time.perf_counter()
    action()
    return time.perf_counter() - started


def with_games(server, count):
    visitor = games.give(Visitor(server.url), games.random_past(Random(1), 100))
    store.execute(visitor, COPY_GAMES, [count // 100 - 1, store.player_id(visitor)])
    return visitor


def with_rooms(server, count):
    visitor, rng = Visitor(server.url).open().press("#new").visitor, Random(count)
    played = (games.random_game(rng, 30, ULTIMATE) for _ in range(count))
    seat = store.player_id(visitor)
    rows = [[codes.generate(), seat, notation.write(game)] for game in played]
    store.execute(visitor, ADD_ROOM, *rows)
    return visitor


async def keep_moving(port, done):
    match, rng, moves = await Match.begin(port), Random(1), 0
    while not done.is_set():
        await (match.rematch() if match.is_over else match.move(rng.choice(match.free)))
        moves += 1
    return moves


def backups(server, data):
    def back_up():
        with tempfile.TemporaryDirectory() as folder:
            command = [COMMAND, "backup", f"{folder}/copy", "--data-dir", data]
            subprocess.run(command, env=environment(), check=True, capture_output=True)

    idle = median(seconds(back_up) for _ in range(5))
    with ThreadPoolExecutor() as threads:
        moving = threads.submit(run, keep_moving(server.port, done := Event()))
        busy = [seconds(back_up) for _ in range(5)]
        done.set()
    report("the database", Path(data, "rooms.sqlite3").stat().st_size // 10**6, "MB")
    report("a backup, idle", idle, "s")
    report("moves a second, during backups", int(moving.result() / sum(busy)))
    report("a backup then, over idle", median(busy) / idle, "×", 1.5)


def main():
    with tempfile.TemporaryDirectory() as data, Server(data, **UNLIMITED) as server:
        for count in (100, 100_000):
            player = with_games(server, count)
            previews = (linking.enter(player, new_code(server)) for _ in range(5))
            took = median(seconds(lambda page=page: link_at(page)) for page in previews)
            report(f"typing a new device's code with {count:,} games", took * 1000, "ms")
        with_games(server, 100_000)
        backups(server, data)
        players = {count: with_rooms(server, count) for count in (1, 100, 1000)}
        for path, base in [
            ("/", 1),
            ("/history/", 1),
            ("/privacy/", 1),
            ("/online/", 1),
            ("/online/", 100),
        ]:
            rounds = [
                [seconds(lambda n=n, path=path: players[n].open(path)) for n in (base, 1000)]
                for _ in range(100)
            ]
            few, many = map(median, zip(*rounds, strict=True))
            most = None if (path, base) == ("/online/", 1) else 2  # that draws 100 boards, not one
            report(f"{path} with 1,000 rooms of Ultimate, over {base}", many / few, "×", most)


def new_code(server):
    return linking.get_code(Visitor(server.url)).text("#code")


def link_at(preview):
    url, form = preview.form_of("Link this device")
    assert preview.visitor.request("POST", url, data=form, follow_redirects=False).code == 303
