"""The review: its links, its analysis, and whether what it says is so."""

import re
from concurrent.futures import ThreadPoolExecutor
from random import Random
from threading import Event

import httpx
import pytest
from django.core.cache import cache

from games.review import analyses
from tests.support import soak
from tests.support.visitor import Visitor
from tests.ultimate import examples, reference

GAME = examples.X_WINS
REVIEW = f"/ultimate/review/{GAME}/"


@pytest.fixture
def no_search(monkeypatch):
    monkeypatch.setattr(analyses, "think", lambda *_: pytest.fail("It searched"))


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ("555", "each as two digits"),
        ("5550", "each as two digits"),
        ("55" * 82, "up to 81 moves"),
        ("hello", "each as two digits"),
        ("5511", "plays square 11 while its board is not open"),
        (examples.X_WINS_THE_CENTRE + "3559", "plays square 59 while its board is not open"),
        ("5555", "plays square 55 twice"),
        (GAME + "22", "goes on after the game has ended"),
    ],
)
def test_a_bad_link_gets_a_clear_page_before_any_search(visitor, no_search, moves, cause):
    page = visitor.open(f"/ultimate/review/{moves}/?analyse=1")
    assert (page.code, page.text("h1")) == (404, "No such game")
    assert cause in page.text()
    assert page.has("main [href='/ultimate/']")


@pytest.mark.parametrize(
    "typed",
    [
        "555119",
        "55,51,19/",
        "55 51 19/",
        "55-51-19).",
        "555119/. Look!",
        "55 51 19! Wow",
    ],
)
@pytest.mark.parametrize("start", ["/ultimate/review/", "/Ultimate/Review/"])
def test_a_link_is_read_as_people_pass_it_on(visitor, start, typed):
    assert visitor.open(start + typed).response.url.path == "/ultimate/review/555119/"


def test_it_shows_at_once_and_steps_without_a_search_or_a_session(visitor, no_search):
    page = visitor.open(f"{REVIEW}?as=X&vs=hard")
    assert (page.text("h1"), page.status) == ("You won with the diagonal!", "Move 17 of 17")
    assert page.follow("#step-3").follow("#step-forward").board.count(".") == 77
    assert (page.has("#analyse"), page.has("[data-chance]")) == (True, False)
    assert visitor.cookie("tictactoe_session") is None


def analyse(page):
    url, fields = page.form_of("Analyse")
    return page.visitor.open(url, params=fields)


def test_analyse_keeps_the_step_and_the_viewpoint_and_stepping_keeps_the_analysis(visitor):
    page = analyse(visitor.open(f"{REVIEW}?as=O&vs=hard&step=3&lang=en")).follow("#step-forward")
    assert (page.status, page.text("#current")) == ("Move 4 of 17", "O you vs Computer (Hard)")
    entries = page.html.select("[data-move][data-chance]")
    assert [int(each["data-move"]) for each in entries] == list(range(1, 18))
    assert (entries[-1]["data-chance"], entries[-1]["data-proven"]) == ("100", "X")
    assert page.html.select_one("#copy")["data-copies"].endswith(f"{REVIEW}?vs=hard&step=4")


def test_a_turning_point_shows_a_better_square_and_is_played_again(visitor):
    page = visitor.open(f"{REVIEW}?vs=easy&analyse=1")
    assert 1 <= len(page.texts(".turn")) <= 3
    number = int(
        re.fullmatch(r"The computer thinks the game turned on move (\d+)\.", page.text("#message"))[
            1
        ]
    )
    turning, before = page.follow("#main-turn"), GAME[: 2 * number - 2]
    [better] = [each["id"][-2:] for each in turning.html.select("#board button:has(.star)")]
    assert number % 2 == 0  # the loser's
    assert better in set(reference.legal(before)) - {GAME[len(before) :][:2]}
    for practice in (turning.press("#retry"), page.press(f"#from-{number}")):
        assert sorted(practice.playable) == reference.legal(before)
        assert practice.text("#current") == "Practice: Easy"


@pytest.mark.parametrize("query", ["as=O", "as=O&analyse=1", ""])
def test_from_the_end_the_loser_plays_their_own_side_again(visitor, query):
    assert visitor.open(f"{REVIEW}?vs=easy&{query}").press("#retry").text(".player dt") == "O you"


def test_in_the_background_it_sets_no_cookie_and_uses_up_no_message(visitor):
    page = visitor.open()
    url, fields = page.form_of("Undo")
    visitor.request("POST", url, data=fields, follow_redirects=False)
    answer = visitor.open(f"{REVIEW}?analyse=1", htmx=True)
    assert (answer.has("[data-chance]"), answer.response.headers.get("Set-Cookie")) == (True, None)
    assert visitor.open().notice == "You have no move to undo."


def test_a_network_has_one_analysis_at_a_time_and_others_go_on(db, site, monkeypatch):
    think, begun, go_on = analyses.think, Event(), Event()

    def hanging_once(*arguments):
        if not begun.is_set():
            begun.set()
            go_on.wait(60)
        return think(*arguments)

    def ask(address, moves):
        transport = httpx.WSGITransport(site.app, remote_addr=address)
        return Visitor(transport=transport).open(f"/ultimate/review/{moves}/?analyse=1")

    cache.clear()
    monkeypatch.setattr(analyses, "think", hanging_once)
    with ThreadPoolExecutor(1) as thread:
        first = thread.submit(ask, "2001:db8::1", "55")
        begun.wait(60)
        second, other = ask("2001:db8::2", "11"), ask("192.0.2.1", "22")
        go_on.set()
    assert (second.code, second.has("#analyse")) == (429, True)
    assert "try again" in second.notice
    assert [page.code for page in (first.result(), other, ask("2001:db8::2", "11"))] == [200] * 3


def claims(message, mover):
    """What a message calls forced: after the move, and with the starred square."""
    found = {}
    for sentence in re.split(r"(?<=\.) ", message):
        if now := re.fullmatch(r"(.) has a forced win\.|Either side can force a draw\.", sentence):
            found["now"] = now[1]
        elif star := re.fullmatch(r"The starred square forced a (win|draw)\.", sentence):
            found["star"] = mover if star[1] == "win" else None
        else:
            assert re.search("estimate|computer|won with|^A draw", sentence), sentence
            assert "force" not in sentence
    return found


@pytest.mark.slow
@pytest.mark.soak
def test_what_it_calls_forced_is_and_its_figures_agree(visitor):
    """Only late positions are checked, as trying everything is slow."""
    rng, checked = Random(5), []
    for _ in range(soak.count(4, 40)):
        game, known = reference.random_game(rng), {}
        page = visitor.open(f"/ultimate/review/{game}/?analyse=1")
        chances = [int(each["data-chance"]) for each in page.html.select("[data-move]")]
        for number, entry in enumerate(page.html.select("[data-move]"), start=1):
            step, moves = page.follow(f"#step-{number}"), game[: 2 * number]
            star = step.html.select_one("#board button:has(.star)")
            assert step.text("#message").startswith("Turning point: ") == bool(star)
            message = step.text("#message").removeprefix("Turning point: ")
            check_figures(message, chances[:number])
            said, proven = claims(message, "OX"[number % 2]), entry.get("data-proven")
            assert moves == game or ("now" in said) == bool(proven)
            if open_squares(moves[:-2]) <= 13:
                ends = {"now": moves, "star": star and moves[:-2] + star["id"][-2:]}
                for which, winner in said.items():
                    assert reference.best_result(ends[which], known) == winner, (
                        ends[which],
                        message,
                    )
                    checked.append(which)
                assert proven in (None, proven and (reference.best_result(moves, known) or "draw"))
    assert set(checked) == {"now", "star"}


def open_squares(moves):
    still_open = set(reference.PLACES) - reference.closed_boards(moves)
    return 9 * len(still_open) - sum(square[0] in still_open for square in reference.split(moves))


def check_figures(message, chances):
    def of(mark, chance):
        return chance if mark == "X" else 100 - chance

    if found := re.search(r"(.) stands better, with (\d+)%", message):
        assert int(found[2]) == of(found[1], chances[-1]) > 50
    if found := re.search(r"(.)’s estimated chances fell from (\d+)% to (\d+)%", message):
        assert int(found[2]) > int(found[3]) == of(found[1], chances[-1])
        assert [int(found[2])] * (len(chances) > 1) == [of(found[1], c) for c in chances[-2:-1]]
    if found := re.search(r"(.)’s estimated chances are now (\d+)%", message):
        assert int(found[2]) == of(found[1], chances[-1])
    if "about even" in message:
        assert 45 <= chances[-1] <= 55
