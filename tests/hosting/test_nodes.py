import secrets
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from random import Random

from playwright.sync_api import expect

from games.local import cookie
from tests.browser.test_online import meet, take_turns
from tests.hosting.parts import program, query
from tests.support import cookies
from tests.support.friends import Friends
from tests.support.fullest import fullest
from tests.support.server import ROOT, environment
from tests.support.visitor import Visitor


def test_a_game_and_a_rematch_across_both_nodes_with_live_updates(hosted, hosted_browser):
    x, o = meet(hosted_browser(), hosted_browser())
    take_turns(x, o, 14253)
    expect(o.status).to_contain_text("Winner: X")
    x.press("Rematch")
    o.press("Rematch")
    take_turns(o, x, 123546879)
    expect(x.status).to_contain_text("It's a draw!")
    assert hosted.nginx.nodes_that_took_posts() == {f"127.0.0.1:{n.port}" for n in hosted.nodes}


def test_behind_tls_moves_pass_the_csrf_check_and_links_are_https(hosted):
    visitor = hosted.visitor()
    page = visitor.open().press("Deutsch").choose(mode="local").play(14253)
    assert page.status == "Gewinner: X"
    assert page.response.headers["Strict-Transport-Security"] == "max-age=31536000"
    room = visitor.open("/online/").press(".primary")
    assert room.html.select_one("#link")["value"] == hosted.url + room.response.url.path
    assert [cookie.secure for cookie in visitor.http.cookies.jar] == [True] * 5

    challenge = hosted.nginx.folder / ".well-known/acme-challenge/x"
    challenge.parent.mkdir(parents=True)
    challenge.write_text("proof")
    renewal = Visitor(f"http://127.0.0.1:{hosted.nginx.plain_port}")
    assert renewal.open("/.well-known/acme-challenge/x").response.text == "proof"


def test_the_public_url_alone_is_enough_behind_tls(hosted):
    hosted.restart_nodes(TICTACTOE_TRUSTED_PROXIES="")
    assert hosted.visitor().open().play(5).board[4] == "X"


def test_nodes_count_limits_together_whatever_the_client_claims(hosted):
    hosted.restart_nodes(TICTACTOE_WRONG_CODES_PER_HOUR="4")
    visitor = hosted.visitor()
    tries = [visitor.open("/g/A/", headers={"X-Forwarded-For": f"192.0.2.{n}"}) for n in range(6)]
    assert [page.code for page in tries] == [404] * 4 + [429] * 2


def test_a_key_is_rotated_without_losing_a_game_or_a_seat(hosted):
    visitor = hosted.visitor()
    visitor.open().choose(mode="local").play(1)
    room = visitor.open("/online/").press("Create room").response.url.path
    old, new = hosted.variables["TICTACTOE_SECRET_KEY"], secrets.token_hex(32)
    hosted.restart_nodes(TICTACTOE_SECRET_KEY=new, TICTACTOE_SECRET_KEY_FALLBACKS=old)
    visitor.open().play(5)
    hosted.restart_nodes(TICTACTOE_SECRET_KEY_FALLBACKS="")
    assert visitor.open().board == "X...O...."
    assert visitor.open(room).text(".player dt").startswith("X you")


def test_a_backup_restores_rooms_and_seats(hosted, postgresql, tmp_path):
    visitor = hosted.visitor()
    room = visitor.open("/online/").press("Create room").response.url.path
    dump, restored = tmp_path / "rooms.dump", postgresql.new_database()
    subprocess.run([program("pg_dump"), "-Fc", "-f", dump, hosted.database], check=True)
    restore = [program("pg_restore"), "--clean", "--if-exists", "-d", restored, dump]
    subprocess.run(restore, check=True)
    hosted.restart_nodes(DATABASE_URL=restored)
    assert visitor.open(room).text(".player dt").startswith("X you")


def test_the_fullest_cookie_passes_nginx_beside_all_the_others(hosted):
    visitor, key = hosted.visitor(), hosted.variables["TICTACTOE_SECRET_KEY"]
    visitor.open().press("Deutsch").press("#new")
    visitor.set_cookie(cookies.NAME, cookies.sign(cookie.write(fullest(Random(1))), key))
    code = visitor.open("/history/move/").press(".primary")
    history = hosted.visitor().open(code.response.url.path).press("Bring it here")
    assert (history.code, len(history.texts(".games .card"))) == (200, 20)
    assert visitor.open().press("#hints").code == 200
    assert visitor.open("/ultimate/").press("#hints").code == 200


def test_no_long_address_makes_nginx_give_up_on_a_node(hosted):
    """It does so if an answer's head is too large, as a redirect's can be."""
    visitor, key = hosted.visitor(), hosted.variables["TICTACTOE_SECRET_KEY"]
    visitor.open().press("#new")
    full = cookies.sign(cookie.write(fullest(Random(1))), key)
    for address, status in [
        ("/History/?a=" + "," * 1360, 303),
        ("/History/?a=" + "," * 4000, 414),
        ("/x" + "." * 4095, 414),
        ("/?a=" + "." * 4092, 200),
    ]:
        visitor.set_cookie(cookies.NAME, full)  # of an earlier day, so that it is set again
        page = {"HX-Current-URL": hosted.url}
        answer = visitor.open(address, htmx=True, headers=page, follow_redirects=False)
        assert answer.code == status


def test_of_two_devices_that_each_use_a_code_twice_at_once_one_gets_everything_once(hosted):
    for _ in range(5):
        room, rivals = Friends(hosted.visitor), [hosted.visitor(), hosted.visitor()]
        room.o.press("Join")
        code = room.play(14253).people["x"].open("/history/move/").press("Get a code")
        previews = [each.open(code.response.url.path) for each in rivals]
        with ThreadPoolExecutor(4) as threads:
            list(threads.map(lambda page: page.press("Bring it here"), previews * 2))
        got = [
            (len(each.open("/history/").texts(".games li")), each.open(room.url).has("#rematch"))
            for each in rivals
        ]
        assert sorted(got) == [(0, False), (1, True)]


def test_an_upgrade_keeps_the_old_rooms_that_have_games_and_who_played_them(hosted, tmp_path):
    played, unplayed = Friends(hosted.visitor), Friends(hosted.visitor)
    played.o.press("Join")
    played.play(14253).o.press("Leave room").press("Yes, leave")
    variables = environment(**hosted.variables, TICTACTOE_DATA_DIR=str(tmp_path / "a"))
    back = [sys.executable, "manage.py", "migrate", "online", "0004"]
    subprocess.run(back, cwd=ROOT, env=variables, check=True)
    query(
        hosted.database,
        "UPDATE online_room SET touched_at = now() - interval '90 days' RETURNING 1",
    )
    hosted.restart_nodes()
    assert (played.x.status, unplayed.x.code) == ("Winner: X", 404)
    assert played.o.press("Join").texts("#score dd") == ["0", "0", "1"]


def test_the_online_tests_pass_on_postgresql(postgresql):
    database = postgresql.new_database()
    tests = [
        "tests/online",
        "tests/transfer/test_moving.py",
        "tests/transfer/test_seats.py",
        "tests/server/test_races.py",
    ]
    variables = environment(TEST_DATABASE_URL=database)
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *tests]
    result = subprocess.run(command, cwd=ROOT, env=variables, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout[-5000:]
    assert query(database, "SELECT count(*) FROM online_room") > [(0,)]
