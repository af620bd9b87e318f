"""Where people put things: under a path, in a container, behind poolers and impatient proxies."""

import secrets

import psycopg
import pytest
from playwright.sync_api import expect

from tests.browser.test_online import take_turns
from tests.hosting.parts import PgBouncer
from tests.support.friends import Friends
from tests.support.server import COMMAND, Process, Server, accepts, free_port, wait_for
from tests.support.visitor import Visitor

AWKWARD_PROXY = {
    "location / {  #": "location /playlist/ { return 200 songs; }\nlocation /play/ {  #",
    "proxy_read_timeout 40s;": "proxy_read_timeout 3s; add_header Referrer-Policy no-referrer;",
}
RECORD_NOTICES = """() => {
    window.notices = [];
    new MutationObserver(() => notices.push(notice.textContent))
        .observe(notice, { childList: true });
}"""


@pytest.mark.parametrize("hosted", [{"path": "/play", "changes": AWKWARD_PROXY}], indirect=True)
def test_under_a_path_behind_a_proxy_that_adds_headers_and_tires_of_waiting(hosted, hosted_browser):
    x = hosted_browser().open("/play").choose(mode="local").play(14253)
    expect(x.press("Review").press("Deutsch").page.locator("h1")).to_contain_text("Zug 2")
    x.press("English").press("Online").press("Create room")
    link = x.page.locator("#link").input_value()
    assert link.startswith(f"{hosted.url}/play/g/")
    assert {cookie["path"] for cookie in x.page.context.cookies()} == {"/play/"}

    x.page.evaluate(RECORD_NOTICES)
    with x.page.expect_response(
        lambda answer: answer.status == 204 and "wait=2" in answer.url, timeout=20_000
    ):
        pass  # the proxy gives up once, and the page then asks for less patience
    o = hosted_browser().open(f"{link}).").press("Join")
    take_turns(x, o, 14253)
    expect(o.status).to_contain_text("Winner: X")
    assert not any(x.page.evaluate("() => notices"))
    assert hosted.visitor().open("/play/healthz").code == 200
    assert hosted.visitor().open("/playlist/").response.text == "songs"
    for tab in (x, o):
        tab.page.close()
        tab.errors[:] = [error for error in tab.errors if "status of 50" not in error]


def test_opening_the_path_without_its_slash_leaves_other_tabs_working(tmp_path):
    port = free_port()
    with Server(tmp_path, port=port, TICTACTOE_PUBLIC_URL=f"http://127.0.0.1:{port}/play") as node:
        visitor = Visitor(node.url)
        tab = visitor.open("/play/").choose(mode="local")
        for number, url in enumerate(["/play", "/", "/playlist/", "/play?lang=de"], 1):
            visitor.open(url)
            tab = tab.play(number)
        assert tab.board == "XOXO....."


def test_under_a_path_a_notices_cookie_is_set_and_deleted_there(tmp_path):
    port = free_port()
    with Server(tmp_path, port=port, TICTACTOE_PUBLIC_URL=f"http://127.0.0.1:{port}/play") as node:
        page = Visitor(node.url).open("/play/").press("Undo")
        for response in (*page.response.history, page.response):
            [cookie] = (c for c in response.headers.get_list("Set-Cookie") if "notice" in c)
            assert "Path=/play/;" in cookie
        assert (page.notice != "", page.visitor.open("/play/").notice) == (True, "")


def test_as_a_container_host_starts_it(postgresql, tmp_path):
    port, database = free_port(), postgresql.new_database()
    variables = {
        "PORT": str(port),
        "DATABASE_URL": database,
        "TICTACTOE_PUBLIC_URL": "https://play.example.org",
        "TICTACTOE_SECRET_KEY": secrets.token_hex(32),
    }
    names = []
    (tmp_path / "file").touch()  # file modes do not bind root, but nobody can write below a file
    variables |= {"XDG_DATA_HOME": "", "TMPDIR": str(tmp_path)}
    for home in ("first", "file/unwritable"):  # each start has a new file system
        with Process(
            [COMMAND, "--host", "0.0.0.0"], HOME=str(tmp_path / home), **variables
        ) as node:
            assert "https://play.example.org/" in node.process.stdout.readline()
            assert database.rpartition("/")[2] in node.process.stdout.readline()
            wait_for(lambda: accepts(port))
            visitor = Visitor(f"http://127.0.0.1:{port}")
            assert visitor.open("/healthz", headers={"Host": "game:8000"}).code == 200
            page = visitor.open("/online/", headers={"Host": "play.example.org"})
            assert page.text("h1") == "Play a friend online"
            style = page.html.select_one("[rel=stylesheet]")["href"]
            assert visitor.open(style, headers={"Host": "play.example.org"}).code == 200
            names.append(set(page.response.cookies))
            assert node.log == ""
    assert names[0] == names[1]


def test_behind_pgbouncer_nodes_restart_while_other_clients_are_busy(postgresql, tmp_path):
    with PgBouncer(postgresql) as pooler:
        url = pooler.url(postgresql.new_database())
        with Server(tmp_path, DATABASE_URL=url) as node, psycopg.connect(url) as busy:
            friends = Friends(lambda: Visitor(node.url))
            friends.o.press("Join")
            for square in "142":
                busy.rollback()
                busy.execute("SELECT 1")  # keeps one of the server's connections to itself
                node.stop()
                node.launch()
                friends.play(square)
            assert (friends.watcher.board, node.log) == ("XX.O.....", "")
