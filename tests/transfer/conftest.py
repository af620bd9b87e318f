import time

import pytest


@pytest.fixture
def clock(monkeypatch):
    """The time stands still, at `clock[0]`."""
    now = [int(time.time())]
    monkeypatch.setattr(time, "time", lambda: now[0])
    return now
