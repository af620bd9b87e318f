"""The process in which the computer thinks, under the real command."""

import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from random import Random

import httpx
import psutil
import pytest

from games.core.ultimate.board import SQUARES
from games.web.thinking import QUEUE, think
from tests.support.server import UNLIMITED, Server, thinkers, wait_for
from tests.support.visitor import Visitor
from tests.ultimate import examples
from tests.ultimate.study import entries, reviewed
from tictactoe.server.thread_pools import DEADLINE


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def a_move(server):
    return Visitor(server.url).open("/ultimate/").play([55])


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_it_starts_at_first_use_and_ends_with_its_worker(tmp_path, workers, how):
    with Server(tmp_path, "--workers", workers) as server:
        Visitor(server.url).open("/ultimate/").choose(side="O")
        assert thinkers(server, workers) == []
        assert a_move(server).board.count("O") == 1
        [thinker] = thinkers(server, workers)
        if how is signal.SIGINT:  # a terminal sends it to all of them
            assert server.stop(how) == 0
        else:
            server.process.send_signal(how)
        wait_for(lambda: is_gone(thinker) and server.process.poll() is not None)
        assert "Traceback" not in server.log if how is signal.SIGKILL else server.log == ""


def test_over_50_kills_with_eight_moves_waiting_every_move_is_played(tmp_path):
    """All places but eight are taken away, so a refusal shows that eight are waiting."""
    hooks = start_up_hook(tmp_path, "import games.web.thinking as t; t.QUEUE.most = 8", "tictactoe")
    with Server(tmp_path, PYTHONPATH=hooks) as server, ThreadPoolExecutor(9) as threads:
        worker, rng, descriptors = psutil.Process(server.process.pid), Random(1), []
        pages = [a_move(server) for _ in range(9)]
        for kill in range(50):
            pages = [page.press("New game") for page in pages]
            [thinker] = thinkers(server)
            thinker.suspend()
            answers = as_completed([threads.submit(page.play, [55]) for page in pages])
            refused = next(answers).result()
            assert "try again" in refused.notice, (kill, refused.code, refused.board, server.log)
            if kill % 2:  # in mid-search, or between two
                thinker.resume()
                time.sleep(rng.uniform(0, 0.02))
            thinker.kill()
            played = [answer.result() for answer in answers]
            assert [(page.notice, page.board.count("O")) for page in played] == [("", 1)] * 8
            pages = [*played, refused.play([55])]
            # Less the sockets, and the database's files, which each new thread opens.
            others = len(worker.net_connections()) + len(worker.open_files())
            descriptors.append(worker.num_fds() - others)
        assert descriptors == descriptors[:1] * 50
        assert len(worker.children()) == 1  # no zombie either
        assert server.stop(signal.SIGINT) == 0
        assert server.log == ""


def start_up_hook(folder, code, program):
    """A PYTHONPATH under which each process of that program runs the code first."""
    hooks = folder / "hooks"
    hooks.mkdir()
    is_meant = f"any(word.endswith({program!r}) for word in sys.orig_argv[:4])"
    (hooks / "sitecustomize.py").write_text(f"import sys\nif {is_meant}: {code}\n")
    return str(hooks)


def test_a_move_outwaits_the_deadline_that_the_database_has(tmp_path):
    slowly = f"import time; print('slow', file=sys.stderr); time.sleep({DEADLINE + 1})"
    hooks = start_up_hook(tmp_path, slowly, "games.web.thinker")
    with Server(tmp_path, PYTHONPATH=hooks) as server, ThreadPoolExecutor(3) as threads:
        assert [page.board.count("O") for page in threads.map(a_move, [server] * 3)] == [1] * 3
        assert server.log == "slow\n"


def test_what_a_hosts_hook_prints_is_not_taken_for_an_answer(tmp_path):
    hooks = start_up_hook(tmp_path, r"print('a\nb', end='', flush=True)", "games.web.thinker")
    with Server(tmp_path, PYTHONPATH=hooks) as server:
        assert a_move(server).board.count("O") == 1


def test_while_it_cannot_start_a_move_is_refused_and_the_host_is_told(tmp_path):
    hooks = start_up_hook(tmp_path, "import os; os._exit(1)", "games.web.thinker")
    with Server(tmp_path, PYTHONPATH=hooks) as server:
        refused = a_move(server)
        assert ("try again" in refused.notice, "X" in refused.board) == (True, False)
        assert "keeps dying" in server.log
        Path(hooks, "sitecustomize.py").unlink()
        assert refused.play([55]).board.count("O") == 1


def test_one_that_hangs_is_replaced(monkeypatch, db):
    monkeypatch.setattr("games.web.thinker.STUCK_AFTER", 3)
    stuck = psutil.Process(think(os.getpid))
    stuck.suspend()
    assert think(os.getpid) not in (stuck.pid, os.getpid())
    assert not stuck.is_running()


def a_classic_game(server):
    assert Visitor(server.url).open().choose(mode="local").play(14253).status == "Winner: X"


def test_past_a_networks_share_or_the_limit_a_move_is_refused_while_others_wait(tmp_path):
    def crowd(address):
        return [
            Visitor(server.url, transport=httpx.HTTPTransport(local_address=address, verify=False))
            .open("/ultimate/")
            .choose(difficulty="easy")
            for _ in range(QUEUE.share + 2)
        ]

    with Server(tmp_path, **UNLIMITED) as server, ThreadPoolExecutor(2 * QUEUE.most) as threads:
        crowds, waiting = [crowd("127.0.0.1"), crowd("127.0.0.2")], []
        a_move(server)
        [thinker] = thinkers(server)
        thinker.suspend()
        for pages, places in zip(crowds, [QUEUE.share, QUEUE.most - QUEUE.share], strict=True):
            waiting.append(as_completed([threads.submit(page.play, [55]) for page in pages]))
            for answer in islice(waiting[-1], len(pages) - places):
                assert "try again" in answer.result().notice
                assert "X" not in answer.result().board
        a_classic_game(server)
        thinker.resume()
        assert [answer.result().board.count("O") for answer in chain(*waiting)] == [1] * QUEUE.most


def test_a_class_of_30_may_all_move_at_once_and_then_all_open_a_review(tmp_path):
    def opening(number):
        """A different one for each."""
        return (
            Visitor(server.url).open(f"/ultimate/review/{SQUARES[number]}/?analyse=1").when_ready()
        )

    with Server(tmp_path) as server, ThreadPoolExecutor(30) as threads:
        pages = [
            Visitor(server.url).open("/ultimate/").choose(difficulty="hard") for _ in range(30)
        ]
        played = list(threads.map(lambda page: page.play([55]), pages))
        assert {(page.notice, page.board.count("O")) for page in played} == {("", 1)}
        assert all(page.has("[data-grade]") for page in threads.map(opening, range(30)))


def test_an_analysis_is_made_once_for_all_workers_and_lasts_through_a_restart(tmp_path):
    with Server(tmp_path) as server:
        first = entries(reviewed(Visitor(server.url), examples.X_WINS))
    with Server(tmp_path, "--workers", 2) as server:
        for _ in range(4):
            assert entries(reviewed(Visitor(server.url), examples.X_WINS)) == first
        assert thinkers(server, 2) == []
