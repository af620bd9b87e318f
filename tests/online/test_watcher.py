import asyncio
import threading
from datetime import timedelta

import pytest
from django.db import OperationalError
from django.utils import timezone

from games.online import watcher
from games.online.models import Room
from tests.support.bots import run


def waits(*questions, longest=5):
    """What one watcher answers to each code and revision in turn."""

    async def scenario():
        watching, never = watcher.Watcher(capacity=1), asyncio.Future()
        answers = [await watching.wait(*each, never, longest) for each in questions]
        assert not watching.is_full
        return answers

    return run(scenario(), seconds=30)


@pytest.fixture
def old_room(transactional_db):
    """Changed too long ago for the watcher to see it among the recent ones."""
    return Room.objects.create(revision=3, touched_at=timezone.now() - timedelta(hours=1)).code


def test_without_the_front_the_view_answers_at_once(room):
    reply = room.people["o"].open(f"{room.url}changes/?revision=1&wait=1", htmx=True)
    assert (reply.code, reply.response.headers["Retry-After"]) == (204, "1")


def test_a_wait_learns_of_a_change_however_long_ago_it_was_and_of_a_room_that_has_gone(old_room):
    assert waits((old_room, 2), (old_room, 2), ("GONE", 0)) == [True] * 3


def test_a_wait_learns_of_a_change_that_is_committed_long_after_its_stamp(old_room, monkeypatch):
    read = watcher._revisions

    def read_and_then_commit(codes, span):
        revisions = read(codes, span)
        Room.objects.update(revision=4)
        return revisions

    monkeypatch.setattr(watcher, "_revisions", read_and_then_commit)
    monkeypatch.setattr(watcher, "READ_ALL_EVERY", 0.2)
    assert waits((old_room, 3)) == [True]


def test_a_wait_in_which_nothing_happens_ends_by_itself(old_room):
    assert waits((old_room, 3), longest=0.3) == [False]


def test_the_watcher_recovers_from_a_database_error(monkeypatch, caplog):
    answers = iter([OperationalError("gone"), {"OTHER": 9, "ROOM": 1}, {"ROOM": 2}])

    def revisions(codes, span):
        if isinstance(answer := next(answers), Exception):
            raise answer
        return answer

    monkeypatch.setattr(watcher, "_revisions", revisions)
    assert waits(("ROOM", 1), ("ROOM", 1)) == [True, True]
    assert next(answers, None) is None
    assert "gone" in caplog.text


def test_when_its_query_hangs_the_pages_are_sent_to_find_out(monkeypatch):
    released = threading.Event()
    monkeypatch.setattr(watcher, "_revisions", lambda codes, span: released.wait())
    monkeypatch.setattr(watcher, "LONGEST_LOOK", 0.01)
    try:
        assert waits(("ROOM", 1)) == [True]
    finally:
        released.set()
