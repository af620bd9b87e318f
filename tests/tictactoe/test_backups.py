"""`tictactoe backup` and `restore`, run from the manual's own text."""

import os
import resource
import signal
import sqlite3
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from threading import Event

import pytest

from tests.players.test_races import Tireless
from tests.support import manual
from tests.support.server import COMMAND, UNLIMITED, Server, environment, wait_for
from tests.support.visitor import Visitor
from tests.tictactoe.test_command import run
from tests.upgrade import recorded
from tests.upgrade import test_format_4 as format_4

FROM_THE_FUTURE = "INSERT INTO django_migrations (app, name, applied) VALUES ('%s', '%s', '2099')"


def back_up(data, backups):
    backups.mkdir(exist_ok=True)
    ours = {"/opt/tictactoe": sys.prefix, "/var/lib/tictactoe": data, "/var/backups": backups}
    result = manual.run("hosting.md", "tictactoe backup", ours)
    assert result.returncode == 0, result.stderr
    [file] = backups.iterdir()
    return file


def restore(file, data):
    ours = {"/opt/tictactoe": sys.prefix, "/var/lib/tictactoe": data}
    ours["/var/backups/tictactoe-2027-01-02.sqlite3"] = file
    return manual.run("hosting.md", "tictactoe restore", ours)


def contents(folder):
    return {file: file.is_file() and file.read_bytes() for file in folder.rglob("*")}


def execute(file, sql):
    with closing(sqlite3.connect(file)) as database, database:
        database.execute(sql)


def refusal(result):
    [line] = result.stderr.splitlines()
    assert (result.returncode, result.stdout) == (1, "")
    return line


def games_of(visitor):
    rows = visitor.open("/history/games.csv?order=oldest").response.text.splitlines()
    return [row.split(",")[1] for row in rows[1:]]


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def played(data, tmp_path):
    """A site that was killed with a game in its backup, and a later one only in its log."""
    with Server(data) as server:
        server.visitor = Visitor(server.url)
        page = server.visitor.open().choose(mode="local").play(14253)
        server.backup = back_up(data, tmp_path / "backups")
        page.press("New game").play(123546879)
        server.stop()
        yield server


def test_a_restore_brings_back_the_backups_state_and_can_itself_be_undone(played, data):
    assert stat.S_IMODE(played.backup.stat().st_mode) == 0o600
    done = restore(played.backup, data)
    [aside] = data.glob("replaced-*")
    assert (done.returncode, str(aside) in done.stdout) == (0, True)
    played.launch()
    assert games_of(played.visitor) == ["14253"]
    played.stop()
    assert restore(aside / "rooms.sqlite3", data).returncode == 0
    played.launch()
    assert (games_of(played.visitor), played.log) == (["14253", "123546879"], "")


def test_a_restore_works_over_a_database_that_is_cut_in_half(played, data):
    played.launch()
    played.stop(signal.SIGTERM)
    execute(data / "rooms.sqlite3", "PRAGMA wal_checkpoint(TRUNCATE)")
    os.truncate(data / "rooms.sqlite3", (data / "rooms.sqlite3").stat().st_size // 2)
    assert "tictactoe restore" in refusal(run("--port", 0, "--data-dir", data))
    assert restore(played.backup, data).returncode == 0
    played.launch()
    assert games_of(played.visitor) == ["14253"]


def test_on_a_new_machine_all_belongs_to_the_folders_owner(played, tmp_path):
    (new := tmp_path / "new").mkdir()
    owner = 4711 if os.geteuid() == 0 else os.geteuid()
    os.chown(new, owner, -1)
    for folder, says in [("first", "had no database"), ("second", "The old database is now")]:
        assert says in restore(played.backup, new).stdout
        back_up(new, tmp_path / folder)
    assert {file.stat().st_uid for file in new.rglob("*")} == {owner}
    with Server(new, port=played.port):
        assert games_of(played.visitor) == ["14253"]


def test_format_4_is_backed_up_unchanged_and_restored_across_the_upgrade(data, tmp_path):
    data.mkdir()
    recorded.restore_database(format_4.V4, data, *format_4.as_if_made_today())
    before = (data / "rooms.sqlite3").read_bytes()
    file = back_up(data, tmp_path / "backups")
    assert (data / "rooms.sqlite3").read_bytes() == before
    with Server(data) as server:
        devices = format_4.devices_at(server)
        devices["phone"].open("/history/clear/").press("Clear history")
        server.stop()
        assert restore(file, data).returncode == 0
        server.launch()
        assert format_4.shown_to(devices) == format_4.SHOWN


@pytest.mark.parametrize("format_", ["v1", "v2", "v3"])
def test_the_databases_of_earlier_formats_are_taken_too(data, format_):
    folder = format_4.V4.with_name(format_)
    before = contents(folder)
    assert restore(folder / "rooms.sqlite3", data).returncode == 0
    assert contents(folder) == before
    with Server(data) as server:
        assert Visitor(server.url).open().play(5).board[4] == "X"


def test_a_backup_during_moves_holds_every_one_that_was_answered_before(data, tmp_path):
    with Server(data, "--workers", 2, **UNLIMITED) as server, ThreadPoolExecutor() as threads:
        players, done = [Tireless(server, seed) for seed in range(3)], Event()
        playing = [threads.submit(player.play_until, done) for player in players]
        try:
            wait_for(lambda: all(len(player.games) > 2 for player in players))
            answered = [(list(player.games), player.moves) for player in players]
            file = back_up(data, tmp_path / "backups")
        finally:
            done.set()
        assert [future.result() for future in playing] == [None] * 3
        server.stop()
        wait_for(lambda: restore(file, data).returncode == 0)  # the workers take a moment to die
        server.launch()
        for player, (games, moves) in zip(players, answered, strict=True):
            kept, page = games_of(player.visitor), player.visitor.open()
            assert games == kept[: len(games)] == player.games[: len(games)]
            running = 9 - page.board.count(".") if page.playable else 0
            assert len("".join(kept)) + running >= moves


def cut(length):
    return lambda file: os.truncate(file, length(file.stat().st_size))


def replace_with_anothers(file, table):
    file.unlink()
    execute(file, f"CREATE TABLE {table} AS SELECT 'auth' AS app, '0001_initial' AS name")


def flip_a_bit_in_an_index(file):
    with closing(sqlite3.connect(file)) as database:
        [(digest,)] = database.execute("SELECT digest FROM players_device")
    held = bytearray(file.read_bytes())
    held[held.rindex(digest.encode())] ^= 1
    file.write_bytes(held)


BAD_BACKUPS = {
    "damaged": (flip_a_bit_in_an_index, "It is cut short or damaged."),
    "empty": (cut(lambda size: 0), "It is empty."),
    "cut in its header": (cut(lambda size: 50), "It is cut short"),
    "cut in half": (cut(lambda size: size // 2), "It is cut short"),
    "less a page": (cut(lambda size: size - 4096), "It is cut short"),
    "less a byte": (cut(lambda size: size - 1), "It is cut short"),
    "missing": (Path.unlink, "No such file"),
    "a dump": (lambda file: file.write_bytes(b"PGDMP" * 999), "File is not a database."),
    "another program's": (
        lambda file: replace_with_anothers(file, "notes"),
        "It is not a database of Tic-Tac-Toe.",
    ),
    "another Django site's": (
        lambda file: replace_with_anothers(file, "django_migrations"),
        "It is not a database of Tic-Tac-Toe.",
    ),
    "a newer version's": (
        lambda file: execute(file, FROM_THE_FUTURE % ("players", "0099_later")),
        "It is from a newer version (players.0099_later).",
    ),
}


def test_a_bad_backup_is_refused_with_the_cause_and_nothing_is_touched(played, data):
    before, whole = contents(data), played.backup.read_bytes()
    for kind, (harm, cause) in BAD_BACKUPS.items():
        played.backup.write_bytes(whole)
        harm(played.backup)
        assert f"so nothing was changed. {cause}" in refusal(restore(played.backup, data)), kind
        assert contents(data) == before, kind


def test_a_running_site_is_not_restored_over(played, data):
    played.launch()
    assert refusal(restore(played.backup, data)).endswith("The site is running. Stop it first.")
    assert games_of(played.visitor) == ["14253", "123546879"]


def test_without_room_neither_command_leaves_a_file_or_touches_the_database(played, data, tmp_path):
    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    def kept():
        return {file: held for file, held in contents(tmp_path).items() if "-shm" not in file.name}

    before = kept()
    for arguments in (["backup", tmp_path / "new"], ["restore", played.backup]):
        result = subprocess.run(
            [COMMAND, *arguments, "--data-dir", data],
            env=environment(),
            preexec_fn=little_room,
            capture_output=True,
            text=True,
        )
        assert refusal(result).endswith(("Disk I/O error.", "File too large."))
        assert kept() == before


def test_a_backup_overwrites_nothing_and_needs_a_database(played, data, tmp_path):
    (blank := tmp_path / "blank").mkdir()
    (blank / "rooms.sqlite3").touch()
    before = contents(tmp_path)
    assert refusal(run("--data-dir", data, "backup", played.backup)).endswith("File exists.")
    for folder, cause in [
        (tmp_path, "There is no database in"),
        (tmp_path / "typo", "There is no database in"),
        (blank, "It is not a database of Tic-Tac-Toe."),
    ]:
        assert cause in refusal(run("backup", tmp_path / "new", "--data-dir", folder))
    assert contents(tmp_path) == before


@pytest.mark.parametrize("command", ["backup", "restore"])
def test_with_postgresql_they_point_to_the_manual(data, tmp_path, command):
    result = run(command, tmp_path / "file", "--data-dir", data, DATABASE_URL="postgresql:///games")
    assert refusal(result).endswith("see 'Backup and restore' in docs/deployment.md.")
    assert contents(tmp_path) == {}


@pytest.mark.parametrize("migration", [("players", "0099_later"), ("later", "0001_initial")])
def test_the_start_refuses_a_database_that_a_newer_version_has_migrated(played, data, migration):
    execute(data / "rooms.sqlite3", FROM_THE_FUTURE % migration)
    line = refusal(run("--port", 0, "--data-dir", data))
    assert f"a newer version has migrated it ({'.'.join(migration)}). Install that" in line
