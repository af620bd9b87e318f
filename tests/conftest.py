import gc
import shutil
import subprocess
from collections import defaultdict

import httpx
import pytest
from django.conf import settings
from django.core.signals import request_finished, request_started
from django.db import close_old_connections
from django.utils import translation
from hypothesis import settings as hypothesis_settings

from games.board.variants import ULTIMATE
from games.local import actions
from tests.support import games
from tests.support.friends import Friends
from tests.support.server import ROOT, UNLIMITED, Server
from tests.support.soak import SOAKING
from tests.support.visitor import Visitor
from tictactoe.server.wsgi_handlers import Site
from tictactoe.startup import prepare_files

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


# These start browsers and servers. One file of whole games in Chromium stays among the quick tests.
SLOW_FOLDERS = ("browser", "hosting", "server", "tictactoe", "upgrade")
# A slow test runs with one value of each of these, taken in turn, and under soak with them all.
REPETITIONS = {
    *["language", "locale", "variant", "scripts", "without_scripts"],
    *["size", "width", "height", "font_size", "scheme", "gap", "across"],
}


def pytest_addoption(parser):
    parser.addoption(
        "--one-case", action="store_true", help="run one case of each parametrised test"
    )


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    alike = defaultdict(list)
    for item in items:
        if item.path.parent.name in SLOW_FOLDERS and item.path.name != "test_playing.py":
            item.add_marker("slow")
        if config.getoption("--one-case"):
            alike[item.path, item.originalname].append(item)
        elif item.get_closest_marker("slow") and hasattr(item, "callspec"):
            others = [each for each in item.callspec.params.items() if each[0] not in REPETITIONS]
            alike[item.path, item.originalname, repr(others)].append(item)
    for turn, repetitions in enumerate(each for each in alike.values() if len(each) > 1):
        for item in repetitions:
            item.add_marker("soak")
            if not SOAKING and item is not repetitions[turn % len(repetitions)]:
                items.remove(item)
    gc.freeze()  # what is loaded stays, so that no collection need look through it again


@pytest.fixture(scope="session")
def site():
    """The whole Django site, in this process."""
    prepare_files()
    # As Django's test client does: closing the connection would end the test's transaction.
    request_started.disconnect(close_old_connections)
    request_finished.disconnect(close_old_connections)
    return httpx.WSGITransport(Site())


@pytest.fixture
def arrive(site, db):
    """Makes visitors, each with cookies of their own."""
    actions.rng.seed(1)
    yield lambda **options: Visitor(transport=site, **options)
    translation.deactivate()


@pytest.fixture
def visitor(arrive):
    return arrive()


@pytest.fixture
def two_players(visitor):
    """The game page, set to two players."""
    return visitor.open().choose(mode="local")


@pytest.fixture(scope="session")
def server():
    """The real command, shared by the browser tests. A soak makes more rooms than any visitor."""
    with Server(settings.DATA_DIR, **UNLIMITED) as running:
        yield running
        assert "Traceback" not in running.log


@pytest.fixture
def repository(tmp_path):
    """The working tree, less what git ignores, as a repository of its own."""
    copy = tmp_path / "source"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "*.mo", "__pycache__"))
    shutil.copy(ROOT / ".gitignore", copy)
    for command in ("init -q", "add .", "-c user.name=t -c user.email=t@t.test commit -qm t"):
        subprocess.run(["git", *command.split()], cwd=copy, check=True)
    return copy


@pytest.fixture
def invited(db, arrive):
    return Friends(arrive)


@pytest.fixture
def room(invited):
    invited.o.press("Join")
    return invited


@pytest.fixture
def table(visitor):
    """Gives Ultimate's page with these moves on its board, by default between two players."""

    def with_moves(moves="", **settings):
        visitor.open("/ultimate/").choose(**{"mode": "local", **settings})
        games.put_on_the_board(visitor, moves, ULTIMATE)
        return visitor.open("/ultimate/")

    return with_moves
