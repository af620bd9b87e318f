import pytest
from django.db import connection


def test_pages_forbid_anything_inline_or_foreign(visitor):
    policy = visitor.open().response.headers["Content-Security-Policy"]
    assert "default-src 'self';" in policy
    assert "unsafe" not in policy


def test_back_can_show_neither_a_fragment_nor_an_old_board(visitor):
    headers = visitor.open().response.headers
    assert headers["Cache-Control"] == "no-store"
    assert "HX-Request" in headers["Vary"]


def test_no_cookie_collides_with_another_django_site_on_this_host(visitor):
    theirs = {"sessionid": "a", "csrftoken": "b", "django_language": "en", "messages": "c"}
    for name, value in theirs.items():
        visitor.set_cookie(name, value)
    page = visitor.open().press("Deutsch").play(5).play(5)
    assert page.notice.startswith("Dieses Feld ist besetzt")
    jar = dict(visitor.http.cookies)
    assert {name: jar[name] for name in jar if not name.startswith("tictactoe_")} == theirs


def test_cookies_last_a_year_and_are_renewed_on_use(visitor):
    visitor.open().press("Deutsch").play(5)
    renewed = visitor.open().response.headers.get_list("set-cookie")
    names = {
        cookie.split("=")[0].strip().rpartition("_")[0]
        for cookie in renewed
        if "Max-Age=31536000" in cookie
    }
    assert names == {"tictactoe_seat", "tictactoe_csrf", "tictactoe_language"}


@pytest.mark.parametrize("probe", ["/healthz", "/health", "/health/live"])
def test_the_probes_answer_under_any_host_name_and_only_one_needs_no_database(db, visitor, probe):
    answer = visitor.open(probe, headers={"Host": "game:8000"}).response
    assert (answer.status_code, answer.text) == (200, "ok\n")
    assert "no-store" in answer.headers["Cache-Control"]
    with connection.cursor() as cursor:
        cursor.execute("ALTER TABLE online_room RENAME TO gone")
    assert visitor.open(probe).code == (200 if probe == "/health/live" else 503)


def test_only_pages_that_belong_to_someone_ask_not_to_be_indexed(db, visitor):
    room = visitor.open("/online/").press("Create room").response.url.path
    code = visitor.open("/history/move/").press("Get a code").response.url.path
    for url in (room, code, "/review/14253/", "/review/14253/?step=2"):
        assert visitor.open(url).has("meta[name=robots][content=noindex]"), url
    for url in ("/", "/online/", "/learn/", "/explore/"):
        assert not visitor.open(url).has("meta[name=robots]"), url
