from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

MONDAY = datetime(2027, 1, 4, tzinfo=UTC)  # the day of puzzle 8


@pytest.fixture
def clock(monkeypatch):
    """Sets Django's time, in days and hours after the start of a Monday."""

    def set_to(days, hours=12):
        monkeypatch.setattr(timezone, "now", lambda: MONDAY + timedelta(days, hours=hours))

    set_to(0)
    return set_to
