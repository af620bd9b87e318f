from contextlib import ExitStack

import pytest

from tests.support.server import Server
from tests.upgrade import recorded


@pytest.fixture
def upgrade(tmp_path):
    """Starts the real server on a recorded database. tests/hosting does the same on PostgreSQL."""
    with ExitStack() as stack:

        def start(recording, key, *updates):
            recorded.restore_database(recording, tmp_path, *updates)
            server = Server(tmp_path, TICTACTOE_SECRET_KEY=key)
            return stack.enter_context(server)

        yield start
