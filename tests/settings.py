"""The real settings, with a throw-away data folder."""

import os
import tempfile

_data_dir = tempfile.TemporaryDirectory(prefix="tictactoe-tests-")
os.environ["TICTACTOE_DATA_DIR"] = _data_dir.name

from tictactoe.settings import *  # noqa: E402, F403
