"""Released databases open whole on PostgreSQL too, and a site can move there from SQLite."""

import re
import secrets
import subprocess
import sys
from contextlib import ExitStack

import pytest

from tests.hosting.released import released_database
from tests.stored import recorded, shown
from tests.stored.test_format_1 import test_a_version_1_database_and_its_cookies  # noqa: F401
from tests.stored.test_format_2 import test_rooms_seats_and_a_pending_code, upgraded  # noqa: F401
from tests.stored.test_format_3 import *  # noqa: F403
from tests.stored.test_format_3 import KEY, SHOWN, STORED, V3
from tests.stored.test_format_4 import (  # noqa: F401
    devices,
    test_every_device_of_format_4_shows_what_it_showed,
    test_its_games_lessons_and_rooms_go_on,
    test_its_open_code_links_and_its_imported_score_comes_along,
)
from tests.support import linking
from tests.support.server import ROOT, Server, environment
from tests.support.visitor import Visitor


@pytest.fixture
def upgrade(postgresql, tmp_path):
    with ExitStack() as stack:

        def start(recording, key, *updates):
            url = released_database(postgresql, recording, *updates)
            server = Server(tmp_path, DATABASE_URL=url, TICTACTOE_SECRET_KEY=key)
            return stack.enter_context(server)

        yield start


def test_the_documented_way_from_sqlite_carries_players_too(postgresql, tmp_path):
    recorded.restore_database(V3, tmp_path, "UPDATE online_room SET touched_at = datetime('now')")
    with Server(tmp_path, TICTACTOE_SECRET_KEY=KEY) as old:
        jars = {name: recorded.signed_anew(jar, KEY) for name, jar in STORED["devices"].items()}
        suffix = recorded.suffix_of(old)
        people = {name: recorded.become(Visitor(old.url), jars[name], suffix) for name in jars}
        linking.link(people["phone"], people["laptop"])
        unvisited = people.pop("learner")
        before = {name: shown.device(people[name], SHOWN[name]["lessons"]) for name in people}

    url = postgresql.new_database()
    [steps] = re.findall(
        r"(?s)```sh\n([^`]*dumpdata.*?)```", (ROOT / "docs/hosting.md").read_text()
    )
    for documented, ours in {
        "/opt/tictactoe": sys.prefix,
        "/var/lib/tictactoe": str(tmp_path),
        "games.json": str(tmp_path / "games.json"),
        "postgresql://games:password@10.0.0.3/games": url,
    }.items():
        assert documented in steps
        steps = steps.replace(documented, ours)
    subprocess.run(["sh", "-ec", steps], cwd=ROOT, env=environment(), check=True)

    with Server(tmp_path, port=old.port, DATABASE_URL=url, TICTACTOE_SECRET_KEY=KEY) as new:
        assert {
            name: shown.device(people[name], SHOWN[name]["lessons"]) for name in people
        } == before
        assert shown.device(unvisited, SHOWN["learner"]["lessons"]) == SHOWN["learner"]
        people["phone"].open().choose(mode="local").press("New game").play(14253)
        assert people["laptop"].open("/history/").text(".games strong") == "X won"
        new.stop()
        new.variables["TICTACTOE_SECRET_KEY"] = secrets.token_hex(32)  # a lost key costs nothing
        new.launch()
        assert shown.record(people["veteran"]) == before["veteran"]["record"]
