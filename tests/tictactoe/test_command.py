import os
import signal
import socket
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

import psutil
import pytest

from tests.support.server import (
    COMMAND,
    ROOT,
    FreshServer,
    Process,
    accepts,
    environment,
    free_port,
    wait_for,
)
from tests.support.visitor import Visitor
from tictactoe.command import _parser
from tictactoe.config import folders


def run(*flags, **variables):
    return subprocess.run(
        [COMMAND, *map(str, flags)],
        env=environment(**variables),
        capture_output=True,
        text=True,
        timeout=60,
    )


@pytest.fixture
def adapters(tmp_path):
    # Made-up adapters, so that a machine with none tests the same. Only loopback is contacted.
    (tmp_path / "sitecustomize.py").write_text("""if True:
        import ifaddr
        named = {"lo": "127.0.0.1", "vEthernet (WSL)": "198.51.100.1", "Wi-Fi": "192.0.2.7"}
        ifaddr.get_adapters = lambda: [
            ifaddr.Adapter("{UUID}", name, [ifaddr.IP(ip, 24, name)]) for name, ip in named.items()
        ]""")
    return str(tmp_path)


def test_version():
    assert run("--version").stdout == f"tictactoe {version('tictactoe')}\n"


def test_a_game_survives_a_restart_and_the_key_is_private(tmp_path):
    with FreshServer(tmp_path / "new") as server:
        assert server.url in server.greeting
        visitor = Visitor(server.url)
        board = visitor.open().play(5).board
        server.stop()
        server.launch()
        assert visitor.open().board == board
        assert visitor.open("/nowhere/").text("h1") == "Page not found"
    assert stat.S_IMODE((tmp_path / "new/secret-key").stat().st_mode) == 0o600


def test_a_taken_port_gets_one_clear_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run("--port", taken.getsockname()[1], "--data-dir", tmp_path)
    assert result.returncode == 1
    [line] = result.stderr.splitlines()
    assert "already in use" in line
    assert "--port" in line


def test_an_unwritable_folder_gets_one_clear_line(tmp_path):
    (tmp_path / "file").touch()
    result = run("--port", 0, TICTACTOE_DATA_DIR=str(tmp_path / "file/data"))
    assert result.returncode == 1
    [line] = result.stderr.splitlines()
    assert "Cannot write to the data folder" in line


@pytest.mark.parametrize("flags", [("--port", "70000"), ("--port", "x"), ("--workers", "0")])
def test_a_bad_flag_is_named(flags):
    result = run(*flags)
    assert result.returncode == 2
    assert f"argument {flags[0]}: must be a number" in result.stderr


def test_several_workers_are_refused_on_windows(monkeypatch, capsys):
    monkeypatch.setattr(sys, "platform", "win32")
    assert _parser().parse_args(["--workers", "1"]).workers == 1
    with pytest.raises(SystemExit):
        _parser().parse_args(["--workers", "2"])
    assert "argument --workers: must be 1 on Windows" in capsys.readouterr().err


def test_a_worker_that_dies_is_replaced(tmp_path):
    with FreshServer(tmp_path, "--workers", 2) as server:
        children = psutil.Process(server.process.pid).children

        def workers():
            return {one for one in children() if "--multiprocessing-fork" in one.cmdline()}

        for worker in (first := wait_for(lambda: len(found := workers()) == 2 and found)):
            worker.kill()
        assert Visitor(server.url).open().play(5).board[4] == "X"
        assert wait_for(lambda: len(workers() - first) == 2)


@pytest.mark.parametrize("workers", [1, 2])
def test_ctrl_c_ends_it_quietly(tmp_path, workers):
    with FreshServer(tmp_path, "--workers", workers) as server:
        assert Visitor(server.url).open().play(5).board[4] == "X"
        assert server.stop(signal.SIGINT) == 0
        assert server.log == ""


def test_ctrl_c_is_quiet_while_the_workers_are_still_loading(tmp_path):
    with FreshServer(tmp_path, "--workers", 2) as server:
        parent = psutil.Process(server.process.pid)
        wait_for(lambda: sum(child.cpu_times().user > 0.05 for child in parent.children()) >= 2)
        assert server.stop(signal.SIGINT) == 0
        assert server.log == ""


def test_a_worker_stuck_in_its_start_does_not_keep_the_server_from_stopping(tmp_path):
    with FreshServer(tmp_path, "--workers", 2) as server, folders.locked(tmp_path):
        workers, lock = psutil.Process(server.process.pid).children, str(tmp_path / "lock")
        wait_for(lambda: any(file.path == lock for one in workers() for file in one.open_files()))
        assert server.stop(signal.SIGINT) == 0


@pytest.mark.parametrize("flags", [[], ["--host", "0.0.0.0"]])
def test_from_a_desktop_terminal_it_opens_a_browser_at_one_address(tmp_path, adapters, flags):
    opened, browser, port = tmp_path / "opened", tmp_path / "browser", free_port()
    browser.write_text(f'#!/bin/sh\necho "$1" > {opened}\n')
    browser.chmod(0o700)
    desktop = environment(DISPLAY=":0", BROWSER=str(browser), PYTHONPATH=adapters, PORT=str(port))
    desktop.pop("SSH_CONNECTION", None)
    screen, terminal = os.openpty()
    command = [COMMAND, *flags, "--data-dir", tmp_path]
    with subprocess.Popen(command, env=desktop, stdout=terminal) as process:
        try:
            url = wait_for(lambda: opened.exists() and opened.read_text())
        finally:
            process.kill()
            os.close(screen)
            os.close(terminal)
    assert url == f"http://127.0.0.1:{port}/\n"


@pytest.mark.parametrize(
    "arguments",
    [
        "manage.py runserver --noreload {port}",
        "-m uvicorn --port {port} tictactoe.asgi:application",
        "-m uvicorn --port {port} --interface wsgi tictactoe.wsgi:application",
        "-m hypercorn --bind 127.0.0.1:{port} tictactoe.asgi:application",
    ],
)
def test_the_other_ways_to_serve_need_no_set_up(tmp_path, arguments):
    port = free_port()
    command = [sys.executable, *arguments.format(port=port).split()]
    with Process(command, cwd=ROOT, TICTACTOE_DATA_DIR=str(tmp_path)):
        wait_for(lambda: accepts(port))
        page = Visitor(f"http://127.0.0.1:{port}", language="de").open().play(5)
        assert page.status == "X ist am Zug"
        assert page.follow("link[rel=stylesheet]").code == 200
        assert page.visitor.open("/ultimate/").play([55]).board.count("O") == 1
        assert page.visitor.open("/x" + "." * 5000).code == 414


def test_on_all_addresses_it_prints_accepts_and_invites_to_this_machines(tmp_path, adapters):
    with FreshServer(tmp_path, "--host", "0.0.0.0", PYTHONPATH=adapters) as server:
        hosts = [f"{address}:{server.port}" for address in ("192.0.2.7", "198.51.100.1")]
        visitor = Visitor(server.url)
        for host in hosts:
            assert server.process.stdout.readline().split()[-1] == f"http://{host}/"
            assert visitor.open(headers={"Host": host}).code == 200
        link = visitor.open("/online/").press("Create room").html.select_one("#link")["value"]
        assert link.startswith(f"http://{hosts[0]}/g/")


def test_a_seat_survives_a_restart(tmp_path):
    with FreshServer(tmp_path) as server:
        room = Visitor(server.url).open("/online/").press("Create room")
        server.stop()
        server.launch()
        assert room.follow("#refresh").text(".player dt").startswith("X You")


def test_other_files_in_the_data_folder_are_left_alone(tmp_path):
    (tmp_path / "static").mkdir()
    theirs = [tmp_path / "static/photo.jpg", tmp_path / "lock"]
    for file in theirs:
        file.write_text("mine")
    with FreshServer(tmp_path) as server:
        assert Visitor(server.url).open().follow("link[rel=stylesheet]").code == 200
    assert [file.read_text() for file in theirs] == ["mine", "mine"]


def test_collecting_for_another_version_takes_nothing_from_a_running_one(tmp_path):
    with FreshServer(tmp_path):
        earlier = tmp_path / "collected-static/games/style.0123456789ab.css"
        earlier.touch()
        (tmp_path / "collected-static/staticfiles.json").write_text(
            '{"paths": {}, "version": "1.1"}'
        )
        (tmp_path / "collected-static/.digest").write_text("another version")
        with FreshServer(tmp_path) as server:
            assert Visitor(server.url).open().follow("link[rel=stylesheet]").code == 200
        assert earlier.exists()
    with FreshServer(tmp_path):
        assert not earlier.exists()


def test_a_collected_file_that_is_missing_or_damaged_is_made_again(tmp_path):
    with FreshServer(tmp_path) as server:
        for harm in (Path.unlink, lambda path: path.write_text("junk")):
            server.stop()
            for path in tmp_path.glob("collected-static/games/style.*"):
                harm(path)
            server.launch()
            assert (
                "--paper" in Visitor(server.url).open().follow("link[rel=stylesheet]").response.text
            )


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGHUP], ids=["kill -9", "terminal closed"])
def test_no_worker_outlives_its_parent(tmp_path, how):
    with FreshServer(tmp_path, "--workers", 2) as server:
        Visitor(server.url).open()
        server.process.send_signal(how)
        wait_for(lambda: not accepts(server.port))
        assert "Traceback" not in server.log


def test_two_instances_on_one_host_keep_their_own_cookies(tmp_path):
    with FreshServer(tmp_path / "a") as first, FreshServer(tmp_path / "b") as second:
        visitor = Visitor(first.url)
        board = visitor.open().play(5).board
        other = visitor.open(second.url)
        assert (other.board, other.notice) == (".........", "")
        assert visitor.open().board == board


def test_a_data_folder_that_has_moved_keeps_games_and_seats(tmp_path):
    with FreshServer(tmp_path / "old") as server:
        visitor = Visitor(server.url)
        board = visitor.open().play(5).board
        room = visitor.open("/online/").press("Create room").response.url.path
    with FreshServer((tmp_path / "old").rename(tmp_path / "new"), port=server.port):
        assert (visitor.open().board, visitor.open(room).has("#link")) == (board, True)


def test_the_probe_fails_when_the_rooms_pages_are_damaged(tmp_path):
    with FreshServer(tmp_path) as server:
        visitor = Visitor(server.url)
        visitor.open("/online/").press("Create room")
        with closing(sqlite3.connect(tmp_path / "rooms.sqlite3")) as database:
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            [[page]] = database.execute(
                "SELECT rootpage FROM sqlite_master WHERE name = 'online_room'"
            )
        assert {visitor.open("/healthz", headers={"Host": "game:8000"}).code for _ in range(6)} == {
            200
        }
        with (tmp_path / "rooms.sqlite3").open("r+b") as file:
            file.seek((page - 1) * 4096)
            file.write(b"\xff" * 4096)
        assert {visitor.open("/healthz").code for _ in range(6)} == {503}


def test_a_restored_key_is_made_private_and_a_cut_one_is_refused(tmp_path):
    key = tmp_path / "secret-key"
    key.write_text("hunter2")
    key.chmod(0o644)
    [line] = run("--port", 0, "--data-dir", tmp_path).stderr.splitlines()
    assert "secret-key is too short" in line
    assert stat.S_IMODE(key.stat().st_mode) == 0o600


def test_runserver_has_no_migrations_to_warn_of(tmp_path):
    command = [sys.executable, "-u", "manage.py", "runserver", "--noreload", free_port()]
    with Process(command, cwd=ROOT, TICTACTOE_DATA_DIR=str(tmp_path)) as server:
        for line in server.process.stdout:
            assert "unapplied" not in line
            if "CONTROL-C" in line:
                return
        pytest.fail(server.log)
