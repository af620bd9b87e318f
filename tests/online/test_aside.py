"""Pages that can do without the database. The hosting suite has a real one hang."""

import threading
from unittest.mock import Mock

import pytest

from games.online import aside
from games.online.models import RoomQuerySet
from tests.support.friends import Friends
from tests.support.server import wait_for


@pytest.fixture
def awaited(transactional_db, arrive):
    """Outside a transaction, as on a server."""
    room = Friends(arrive)
    room.o.press("Join")
    return room.people["x"]


def test_while_a_query_hangs_pages_go_without_the_badge_and_start_no_other(awaited, monkeypatch):
    released = threading.Event()
    hanging = Mock(side_effect=lambda seat: released.wait() and [])
    with monkeypatch.context() as outage:
        outage.setattr(RoomQuerySet, "of_seat", hanging)
        try:
            pages = [awaited.open() for _ in range(3)]
            history = awaited.open("/history/")
        finally:
            released.set()
    assert [(page.code, page.has("#waiting")) for page in pages] == [(200, False)] * 3
    assert (hanging.call_count, history.has(".warning")) == (1, True)
    assert wait_for(lambda: awaited.open().has("#waiting"))


def test_a_patient_page_gets_an_answer_that_is_too_slow_for_the_badge(awaited, rf):
    def slow(seat):
        wait_for(aside._is_stuck.is_set)
        return ["late"]

    rf.cookies.load(dict(awaited.http.cookies))
    assert aside.ask_aside(rf.get("/"), slow, patience=60) == ["late"]
