import pytest
from django.core.exceptions import PermissionDenied
from django.db import OperationalError, connection

from games.local import context


def test_without_cookies_a_post_names_the_cause_and_a_way_back(arrive):
    visitor = arrive(language="de")
    page = visitor.open()
    visitor.http.cookies.clear()
    refused = page.play(5)
    assert refused.code == 403
    assert "gelöscht oder sind blockiert" in refused.text()
    assert refused.follow("main a").play(5).board[4] == "X"


def test_a_post_needs_the_csrf_token(two_players, visitor):
    refused = two_players.press("#square-5", csrfmiddlewaretoken="x" * 64)
    assert (refused.code, refused.text("h1")) == (403, "This page has expired")
    assert visitor.open().board == "........."


def test_the_400_and_404_pages_are_ours_and_translated(arrive):
    visitor = arrive(language="de")
    missing = visitor.open("/nowhere/")
    assert (missing.code, missing.text("h1")) == (404, "Seite nicht gefunden")
    bad = visitor.open(headers={"Host": "elsewhere.example"})
    assert (bad.code, bad.text("h1")) == (400, "Das hat nicht geklappt")
    assert "TICTACTOE_PUBLIC_URL" in bad.text("main")


@pytest.mark.parametrize("url", ["/history/", "/review/15/", "/healthz"])
def test_a_post_to_a_page_that_takes_none_says_so(arrive, url):
    visitor = arrive(language="de")
    _, data = visitor.open().form_of("#square-5")
    refused = visitor.request("POST", url, data=data)
    assert (refused.code, refused.response.headers["Allow"]) == (405, "GET, HEAD")
    assert "Diese Seite nimmt solche Anfragen nicht an." in refused.text()


@pytest.mark.parametrize(
    ("error", "code", "title"),
    [(PermissionDenied, 403, "Nicht erlaubt"), (RuntimeError, 500, "Unser Fehler")],
)
def test_the_403_and_500_pages_are_ours_and_translated(arrive, monkeypatch, error, code, title):
    def fail(*arguments, **options):
        raise error

    monkeypatch.setattr(context, "_scoreboard", fail)
    visitor = arrive(language="de")
    page = visitor.open()
    assert (page.code, page.text("h1")) == (code, title)
    fragment = visitor.open(htmx=True)
    assert (fragment.code, fragment.response.headers["HX-Retarget"]) == (code, "#notice")
    assert not fragment.has("header")


@pytest.mark.parametrize("anchor", ["", "#moves"])
def test_without_cookies_the_language_still_switches(visitor, anchor):
    page = visitor.open("/review/15/?step=1")
    for label, status in [("Deutsch", "Zug 1 von 2"), ("English", "Move 1 of 2")]:
        visitor.http.cookies.clear()
        page = page.press(label, next=page.form_of(label)[1]["next"] + anchor)
        assert (page.code, page.status) == (200, status)


@pytest.mark.parametrize("start", ["/x", "/review/1", "/history/?result=", "/static/", "/?step="])
def test_an_address_may_have_4096_characters(arrive, start):
    visitor = arrive(language="de")
    assert visitor.open(start.ljust(4096, ".")).code in (200, 404)
    refused = visitor.open(start.ljust(4097, "."))
    assert (refused.code, "Diese Adresse ist zu lang." in refused.text()) == (414, True)
    assert refused.follow("main a").play(5).board[4] == "X"


def test_no_redirect_leads_to_an_address_that_is_too_long(visitor):
    """Escaping makes three signs of each comma."""
    for commas, status in [(1000, 303), (2000, 414)]:
        assert visitor.open("/History/?a=" + "," * commas, follow_redirects=False).code == status


@pytest.mark.parametrize(
    "url", ["/", "/ultimate/", "/history/", "/learn/", "/explore/", "/nowhere/"]
)
def test_a_database_that_fails_gives_the_503_and_a_way_to_try_again(arrive, caplog, url):
    visitor = arrive(language="de")
    board = visitor.open().play(5)

    def fail(execute, *query):
        raise OperationalError("disk I/O error")

    with connection.execute_wrapper(fail):
        page, fragment = visitor.open(url), board.press("#square-9", htmx=True)
        posted = visitor.request("POST", "/online/", data=board.form_of("#new")[1] | {"side": "X"})
        assert visitor.open("/static/gone.css").code == 404
        assert visitor.open("/health/live").code == 200
    assert (page.code, page.text("h1"), fragment.code) == (503, "Gleich wieder da", 503)
    assert "nichts" not in (page.text() + fragment.text("body")).lower()
    assert [each.follow("main a").response.url.path for each in (page, posted)] == [url, "/online/"]
    assert visitor.open().board == board.board
    assert "disk I/O error" in caplog.text
    assert "Traceback" not in caplog.text
