"""The real settings, with a throw-away data folder."""

import os
import tempfile

_data_dir = tempfile.TemporaryDirectory(prefix="tictactoe-tests-")
os.environ["TICTACTOE_DATA_DIR"] = _data_dir.name
# Playwright keeps an event loop running in the main thread, which Django takes for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

from tictactoe.settings import *  # noqa: E402, F403
