import secrets
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.test_online import meet, take_turns
from tests.hosting.parts import query
from tests.support import soak
from tests.support.server import ROOT, environment
from tests.support.visitor import Visitor

# The quick list has the queries that differ most between the two databases.
PAGES = soak.count(
    [
        f"tests/{name}.py"
        for name in (
            "players/test_session",
            "push/test_when",
            "devices/test_seats",
            "groups/test_boards",
            "history/test_both_games",
        )
    ],
    [
        *[f"tests/{name}" for name in ("online", "lobby", "groups", "push", "players", "devices")],
        *["tests/upgrade/test_importing.py", "tests/history/test_history.py", "-m", "not slow"],
    ],
)
RACES = [f"tests/{name}/test_races.py" for name in ("online", "players", "groups")]
RACES += soak.count(["--one-case", "-k", "not kills"], [])


def test_a_game_and_a_rematch_across_both_nodes_with_live_updates(hosted, hosted_browser):
    x, o = meet(hosted_browser(), hosted_browser())
    answers = []
    for tab in (x, o):
        tab.page.on("response", lambda answer: answers.append(answer))
    take_turns(x, o, 14253)
    expect(o.status).to_contain_text("Winner: X")
    x.press("Rematch")
    o.press("Rematch")
    take_turns(o, x, 123546879)
    expect(x.status).to_contain_text("It's a draw!")
    took_posts = {each.headers["x-node"] for each in answers if each.request.method == "POST"}
    assert took_posts == {f"127.0.0.1:{n.port}" for n in hosted.nodes}


def test_behind_tls_moves_pass_the_csrf_check_and_links_are_https(hosted):
    visitor = hosted.visitor()
    page = visitor.open().press("Deutsch").choose(mode="local").play(14253)
    assert page.status == "Gewinner: X"
    assert page.response.headers["Strict-Transport-Security"] == "max-age=31536000"
    room = visitor.open("/online/").press(".primary")
    assert room.html.select_one("#link")["value"] == hosted.url + room.response.url.path
    assert [cookie.secure for cookie in visitor.http.cookies.jar] == [True] * 3

    challenge = hosted.proxy.folder / ".well-known/acme-challenge/x"
    challenge.parent.mkdir(parents=True)
    challenge.write_text("proof")
    renewal = Visitor(f"http://127.0.0.1:{hosted.proxy.plain_port}")
    assert renewal.open("/.well-known/acme-challenge/x").response.text == "proof"


def test_the_public_url_alone_is_enough_behind_tls(hosted):
    hosted.restart_nodes(TICTACTOE_TRUSTED_PROXIES="")
    assert hosted.visitor().open().play(5).board[4] == "X"


def test_a_key_is_rotated_without_losing_a_game_or_a_seat(hosted):
    visitor = hosted.visitor()
    visitor.open().choose(mode="local").play(1)
    room = visitor.open("/online/").press("Create room").response.url.path
    old, new = hosted.variables["TICTACTOE_SECRET_KEY"], secrets.token_hex(32)
    hosted.restart_nodes(TICTACTOE_SECRET_KEY=new, TICTACTOE_SECRET_KEY_FALLBACKS=old)
    visitor.open().play(5)
    hosted.restart_nodes(TICTACTOE_SECRET_KEY_FALLBACKS="")
    assert visitor.open().board == "X...O...."
    assert visitor.open(room).text(".player dt").startswith("X You")


def test_no_long_address_makes_nginx_give_up_on_a_node(hosted):
    """It does so if an answer's head is too large, as a redirect's can be."""
    visitor = hosted.visitor()
    for address, status in [
        ("/History/?a=" + "," * 1360, 303),
        ("/History/?a=" + "," * 4000, 414),
        ("/x" + "." * 4095, 414),
        ("/?a=" + "." * 4092, 200),
    ]:
        page = {"HX-Current-URL": hosted.url}
        answer = visitor.open(address, htmx=True, headers=page, follow_redirects=False)
        assert answer.code == status


@pytest.mark.soak
@pytest.mark.parametrize("tests", [PAGES, RACES], ids=["pages", "races"])
@pytest.mark.timeout(3600)
def test_the_tests_that_store_most_pass_on_postgresql(postgresql, tests):
    database = postgresql.new_database()
    variables = environment(TEST_DATABASE_URL=database, **({"SOAK": "0"} if tests is PAGES else {}))
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *tests]
    result = subprocess.run(command, cwd=ROOT, env=variables, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout[-5000:]
    assert tests is PAGES or query(database, "SELECT count(*) FROM players_pastgame") > [(0,)]
