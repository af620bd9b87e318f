"""The manual's commands for PostgreSQL, run from its own text and from another folder."""

import os
import secrets
import stat
import sys
from pathlib import Path

import pytest

from tests.hosting.parts import program, query
from tests.hosting.released import released_database
from tests.support import manual
from tests.support.server import Server
from tests.support.visitor import Visitor
from tests.upgrade import recorded, shown
from tests.upgrade import test_format_3 as format_3
from tests.upgrade import test_format_4 as format_4

DOCUMENTED = "postgresql://games:password@10.0.0.3/"
TABLES = "SELECT count(*) FROM pg_tables WHERE schemaname = 'public'"


def run(containing, changes, **options):
    path = os.pathsep.join([str(Path(program("pg_dump")).parent), os.environ["PATH"]])
    return manual.run("deployment.md", containing, changes, PATH=path, **options)


def back_up(url, folder):
    folder.mkdir(exist_ok=True)
    return run("pg_dump", {"/var/backups": folder}, DATABASE_URL=url)


def restore(postgresql, url, file):
    name = postgresql.new_name()
    ours = {"/var/backups/tictactoe-2027-01-02-030000.dump": file, DOCUMENTED: postgresql.url("")}
    return run(
        "pg_restore", ours | {"games_$(date +%Y%m%d_%H%M%S)": name}, DATABASE_URL=url
    ), postgresql.url(name)


def move(data, url, cwd):
    ours = {"/opt/tictactoe": sys.prefix, "/var/lib/tictactoe": data, f"{DOCUMENTED}games": url}
    return run("dumpdata", ours, cwd=cwd)


def test_a_backup_from_before_an_upgrade_is_restored_whole_after_it(postgresql, tmp_path):
    url = released_database(postgresql, format_4.V4, *format_4.as_if_made_today())
    assert back_up(url, tmp_path / "backups").returncode == 0
    [file] = (tmp_path / "backups").iterdir()
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    with Server(tmp_path, DATABASE_URL=url) as server:
        devices, later = format_4.devices_at(server), Visitor(server.url)
        later.open().choose(mode="local").play(14253)
        devices["phone"].open("/history/clear/").press("Clear history")

        result, server.variables["DATABASE_URL"] = restore(postgresql, url, file)
        assert result.returncode == 0, result.stderr
        server.stop()
        server.launch()
        assert format_4.shown_to(devices) == format_4.SHOWN
        assert not later.open("/history/").has(".games")
        assert later.open().play(5).notice == ""
        assert server.log == ""


def test_format_3s_dump_is_restored_beside_todays_tables(postgresql, tmp_path):
    url = released_database(
        postgresql, format_3.V3, "UPDATE online_room SET touched_at = datetime('now')"
    )
    back_up(url, tmp_path / "backups")
    with Server(tmp_path, DATABASE_URL=url, TICTACTOE_SECRET_KEY=format_3.KEY) as server:
        _, server.variables["DATABASE_URL"] = restore(postgresql, url, *tmp_path.glob("*/*.dump"))
        server.stop()
        server.launch()
        jar = recorded.signed_anew(format_3.STORED["devices"]["friend"], format_3.KEY)
        friend = recorded.become(Visitor(server.url), jar)
        assert shown.device(friend, []) == format_3.SHOWN["friend"]


@pytest.mark.parametrize("share", [0, 0.5, 0.99])
def test_a_dump_that_is_empty_or_cut_short_restores_nothing(postgresql, tmp_path, share):
    Server(tmp_path, DATABASE_URL=(url := postgresql.new_database())).stop()
    back_up(url, tmp_path / "backups")
    [file], tables = tmp_path.glob("*/*.dump"), query(url, TABLES)
    os.truncate(file, int(file.stat().st_size * share))
    result, restored = restore(postgresql, url, file)
    assert (result.returncode, "pg_restore: error" in result.stderr) == (1, True)
    assert (query(restored, TABLES), query(url, TABLES)) == ([(0,)], tables)


def test_a_backup_that_fails_says_why_and_leaves_no_file(postgresql, tmp_path):
    for url, cause in [("", "DATABASE_URL"), (postgresql.url("typo"), "does not exist")]:
        result = back_up(url, tmp_path)
        assert (result.returncode != 0, cause in result.stderr) == (True, True)
        assert list(tmp_path.iterdir()) == []


def test_format_4_moves_from_sqlite_across_the_upgrade_and_no_copy_stays(postgresql, tmp_path):
    data, elsewhere, url = tmp_path / "data", tmp_path / "elsewhere", postgresql.new_database()
    for folder in (data, elsewhere):
        folder.mkdir()
    recorded.restore_database(format_4.V4, data, *format_4.as_if_made_today())
    assert move(tmp_path / "typo", url, elsewhere).returncode != 0
    assert move(data, url, elsewhere).returncode == 0
    assert run("rm /var", {"/var/lib/tictactoe": data}).returncode == 0
    files = [file for file in tmp_path.rglob("*") if file.is_file()]
    assert sorted(file.name for file in files) == ["lock", "secret-key"]

    with Server(data, DATABASE_URL=url) as server:
        devices = format_4.devices_at(server)
        assert format_4.shown_to(devices) == format_4.SHOWN
        devices["phone"].open().choose(mode="local").press("New game").play(14253)
        assert devices["laptop"].open("/history/").text(".games strong") == "X won"
        server.stop()
        server.variables["TICTACTOE_SECRET_KEY"] = secrets.token_hex(32)  # a lost key costs nothing
        server.launch()
        assert shown.record(devices["veteran"]) == format_4.SHOWN["veteran"]["record"]


def test_a_cookie_that_has_not_been_back_is_imported_after_the_move(postgresql, tmp_path):
    recorded.restore_database(format_3.V3, tmp_path)
    url = postgresql.new_database()
    assert move(tmp_path, url, tmp_path).returncode == 0
    with Server(tmp_path, DATABASE_URL=url, TICTACTOE_SECRET_KEY=format_3.KEY) as server:
        jar = recorded.signed_anew(format_3.STORED["devices"]["learner"], format_3.KEY)
        learner, expected = recorded.become(Visitor(server.url), jar), format_3.SHOWN["learner"]
        assert shown.device(learner, expected["lessons"]) == expected
