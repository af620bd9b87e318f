"""The real settings, with a throw-away data folder."""

import os
import sys
import tempfile

for _name in [name for name in os.environ if name.startswith("TICTACTOE_")]:
    del os.environ[_name]
# Never a developer's own database: only the hosting suite sets this, to a server that it started.
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
_data_dir = tempfile.TemporaryDirectory(prefix="tictactoe-tests-")
os.environ["TICTACTOE_DATA_DIR"] = _data_dir.name
# All tests and their servers share one compiled search, unless a test is about compiling it.
os.environ["NUMBA_CACHE_DIR"] = f"{sys.prefix}/compiled"
# Playwright keeps an event loop running in the main thread, which Django takes for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

from tictactoe.settings import *  # noqa: E402, F403
