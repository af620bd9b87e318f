import asyncio
import threading
from datetime import timedelta

import pytest
from django.db import OperationalError
from django.utils import timezone

from games.live.models import Change, checksum, notify_waiters
from games.live.topics import Topic, TopicKind
from tests.support.bots import run
from tictactoe.server import watcher
from tictactoe.startup.tasks import delete_expired

VERSIONS, COMPARED = {}, []


def versions(topics):
    COMPARED.append(sorted(topic.key for topic in topics))
    return {topic: VERSIONS[topic.key] for topic in topics if topic.key in VERSIONS}


KIND = TopicKind(versions, render=None)


@pytest.fixture(autouse=True)
def _a_kind_that_the_server_has_never_heard_of(settings, transactional_db):
    settings.TOPIC_KINDS = {"weather": f"{__name__}.KIND"}
    VERSIONS.update(here="dry", there="dry")
    COMPARED.clear()


def wait(watching, key, version="dry", seconds=20):
    topic = Topic("weather", checksum(key), key, version)
    return asyncio.ensure_future(watching.wait([topic], seconds, hung_up=asyncio.Future()))


async def until(condition):
    while not condition():
        await asyncio.sleep(0.01)


def test_a_new_wait_learns_of_a_change_however_long_ago_it_was_and_of_what_has_gone():
    async def scenario():
        watching = watcher.Watcher()
        asked = [("here", "wet"), ("gone", "dry"), ("here", "dry", 0), ("here", "dry", 0.3)]
        return [bool(await wait(watching, *each)) for each in asked], watching.holding

    assert run(scenario(), seconds=15) == ([True, True, False, False], 0)


@pytest.mark.parametrize("committed_after", [0, 2])
def test_only_the_waiters_on_an_announced_channel_are_compared_again_and_once(committed_after):
    def write(version):
        VERSIONS["here"] = version
        stamp = timezone.now() - timedelta(seconds=committed_after)
        Change.objects.create(channels=checksum("here"), made_at=stamp)

    async def scenario():
        watching = watcher.Watcher()
        here, there = wait(watching, "here"), wait(watching, "there")
        await until(lambda: COMPARED)
        await asyncio.to_thread(write, "dry")
        await until(lambda: len(COMPARED) == 2)
        await asyncio.sleep(0.3)
        assert not here.done()
        await asyncio.to_thread(write, "wet")
        assert ([topic.key for topic in await here], there.done()) == (["here"], False)

    run(scenario(), seconds=15)
    assert COMPARED == [["here", "there"], ["here"], ["here"]]


@pytest.mark.parametrize("hangs", [False, True])
def test_when_the_database_fails_all_are_released_until_it_is_back(monkeypatch, caplog, hangs):
    is_back, read = threading.Event(), watcher.Watcher._announced_channels

    def unreliable(self):
        if not is_back.wait(30 * hangs):
            raise OperationalError("gone")
        return read(self)

    monkeypatch.setattr(watcher.Watcher, "_announced_channels", unreliable)
    monkeypatch.setattr(watcher, "QUERY_TIMEOUT", 1)

    async def scenario():
        watching = watcher.Watcher()
        assert (await wait(watching, "here"), watching.is_failing) == ([], True)
        is_back.set()
        await until(lambda: not watching.is_failing)
        assert await wait(watching, "here", "wet")

    run(scenario(), seconds=15)
    assert "The database did not answer" in caplog.text


def test_the_log_names_nobody_and_is_kept_for_a_minute():
    notify_waiters("ACDEFHJKM", "")
    Change.objects.create(channels="old", made_at=timezone.now() - timedelta(seconds=61))
    delete_expired()
    [channel] = Change.objects.get().channels.split()
    assert "ACDEFHJKM" not in channel.upper()
