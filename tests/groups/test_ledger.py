"""Whatever five members do, pairings and standings are the ledger's, and open pages true."""

from random import Random

import pytest

from games.live import topics
from games.live.models import Change
from tests.groups.ledger import Ledger
from tests.support import soak
from tests.support.groups import DRAW, O_WINS, X_WINS, Club, standings

NAMES = ["Anna", "Ben", "Cem", "Dana", "Eli"]
POINTS_OF_X = {X_WINS: 1, DRAW: 0.5, O_WINS: 0}
SHOWN = {
    "panel": "#panel > :not(ol), #panel li strong",
    "standings": "#standings",
    "boards": "#boards",
}


def assert_woken_or_true(page, *, by_a_write):
    """By the watcher's comparison, and by the view's."""
    shown = topics.parse(page.topics[kind] for kind in SHOWN)
    stale, fresh = topics.outdated(set(shown)), page.visitor.open(page.response.url)
    announced = {channel for row in Change.objects.all() for channel in row.channels.split()}
    for topic in shown:
        assert (page.changes(topic.kind).code != 204) == (topic in stale)
        if topic not in stale:
            assert page.texts(SHOWN[topic.kind]) == fresh.texts(SHOWN[topic.kind])
        elif by_a_write:
            assert topic.channel in announced


@pytest.mark.slow
@pytest.mark.soak
@pytest.mark.parametrize("seed", range(soak.count(1, 60)))
def test_five_members_do_anything(arrive, skip, seed):
    rng, club, ledger = Random(seed), Club(arrive, " ".join(NAMES)), Ledger(NAMES)
    running, finished = {}, {}

    def look_for_an_opponent():
        if ledger.members[name := rng.choice(NAMES)] in ledger.queue:
            ledger.stop(name)
            return club[name].press("Stop waiting")
        page, pair = club.find(name), ledger.find(name)
        assert page.has("#stop") == (pair is None)
        if pair:
            running[room := page.response.url.path] = pair
            assert [bool(club.people[each].open(room).playable) for each in pair] == [True, False]
        return page

    def finish():
        room = rng.choice(list(running))
        pair = finished[room] = running.pop(room)
        club.play(room, *pair, squares := rng.choice(list(POINTS_OF_X)))
        ledger.finish(*pair, POINTS_OF_X[squares])

    def rematch():
        x, o = finished.pop(room := rng.choice(list(finished)))
        for name in (x, o):
            club.people[name].open(room).press("Rematch")
        running[room] = ledger.begin(o, x)

    def pass_time():
        skip(minutes=(minutes := rng.choice([1, 3, 6, 11])))
        ledger.skip(minutes)

    for _ in range(40):
        steps = [look_for_an_opponent] * 5 + [pass_time] + [finish] * 2 * bool(running)
        step, page = rng.choice(steps + [rematch] * bool(finished)), club[rng.choice(NAMES)]
        Change.objects.all().delete()
        step()
        assert_woken_or_true(page, by_a_write=step is not pass_time)
        table = standings(club["owner"])
        assert dict(table) == ledger.points
        assert table == sorted(table, key=lambda row: -float(row[1]))
    assert len(running) + len(finished) > 3
