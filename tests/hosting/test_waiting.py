"""Waiting, on two nodes that share only PostgreSQL."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.hosting.parts import frozen, query
from tests.support import soak
from tests.support.changes import CASES, CHANGES, Scene
from tests.support.server import UNLIMITED, wait_for


@pytest.mark.soak
def test_no_change_is_missed_before_a_pages_first_wait_or_during_it(hosted):
    hosted.restart_nodes(**UNLIMITED)
    nodes = set()
    with ThreadPoolExecutor() as threads:
        for name, where in soak.count(CASES[::3], CASES):
            scene = Scene(hosted.visitor)
            page = scene.open(where)
            held = [threads.submit(page.changes, wait=25, hidden=1) for _ in hosted.nodes]
            # Once this is answered, those have been compared too, and depend on the log.
            assert page.changes(wait=0, hidden=1).code == 204
            CHANGES[name][1](scene)
            answers = [each.result(10) for each in held]
            query(hosted.database, "DELETE FROM live_change RETURNING id")
            answers += [threads.submit(page.changes, wait=25, hidden=1).result(10) for _ in held]
            assert {answer.code for answer in answers} <= {200, 205}, (name, where)
            nodes |= {answer.response.headers["x-node"] for answer in answers}
    assert len(nodes) == 2


def test_a_frozen_database_ends_each_wait_and_the_next_is_told_why(hosted, postgresql):
    scene = Scene(hosted.visitor)
    page = scene.open("room")
    with ThreadPoolExecutor() as threads:
        held = [threads.submit(page.changes, wait=25) for _ in range(4)]
        assert page.changes(wait=1).code == 204
        with frozen(postgresql):
            for answer in (each.result(15) for each in held):
                assert (answer.code, int(answer.response.headers["Retry-After"]) > 0) == (204, True)
            told = wait_for(lambda: (answer := page.changes(wait=25)).code == 503 and answer)
            assert "cannot reach your games" in told.text("body")
    wait_for(lambda: {page.changes(wait=0).code for _ in range(4)} == {204})
    scene.room.play(2)
    assert page.changes(wait=25).board == "XX.O....."
