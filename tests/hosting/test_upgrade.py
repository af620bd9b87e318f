"""Released databases open whole on PostgreSQL too."""

from contextlib import ExitStack

import pytest

from tests.hosting.released import released_database
from tests.support import soak
from tests.support.server import Server
from tests.upgrade.test_format_1 import test_a_version_1_database_and_its_cookies  # noqa: F401
from tests.upgrade.test_format_2 import test_rooms_seats_and_a_pending_code, upgraded  # noqa: F401
from tests.upgrade.test_format_3 import (  # noqa: F401
    device,
    test_every_device_shows_what_it_showed_and_still_does_once_saved_anew,
    test_rooms_go_on_where_they_were,
)
from tests.upgrade.test_format_4 import (  # noqa: F401
    devices,
    test_every_device_of_format_4_shows_what_it_showed,
    test_its_games_lessons_and_rooms_go_on,
    test_its_open_code_links_and_its_imported_score_comes_along,
)

if soak.SOAKING:
    from tests.upgrade.test_format_3 import *  # noqa: F403

pytestmark = pytest.mark.soak


@pytest.fixture
def upgrade(postgresql, tmp_path):
    with ExitStack() as stack:

        def start(recording, key, *updates):
            url = released_database(postgresql, recording, *updates)
            server = Server(tmp_path, DATABASE_URL=url, TICTACTOE_SECRET_KEY=key)
            return stack.enter_context(server)

        yield start
